#include "kinds/flocks/agent_looks.h"

#include "algo/procedural/creatures.h"
#include "algo/procedural/sprites.h"
#include "core/parallel.h"

namespace ember {
namespace {

constexpr std::size_t looksGrain = 2048;

Population emptyAgents(std::size_t count, const Flock& flock, const Assets& assets) {
    Population many;
    many.name = "agents";
    many.resize(count);
    many.orientations.resize(count);
    many.frames.resize(count);
    many.material = {.picture = *builtInSprite("disc"), .castsShadow = flock.castsShadow};
    if (flock.draw == Flock::Drawn::Sprite) {
        many.material.picture = pictureIn(assets, {Media::Image, flock.sprite});
        many.material.blend = flock.glows ? Blend::Add : Blend::Alpha;
    } else if (flock.draw == Flock::Drawn::Model) {
        many.figure = Figure::Solid;
        many.material.lit = true;
        many.toMiddle.y = flock.walks() ? 0.55F : 0;
        many.poses = creatureCycle(flock.model);
        many.mesh = many.poses.empty() ? meshIn(assets, flock.model) : many.poses.front();
    } else {
        many.figure = Figure::Hidden;
    }
    return many;
}

/// Gives each hero fish its own mesh, bent along its simulated spine.
void poseHeroes(const std::vector<Swimmer>& heroes, Population& many) {
    for (std::size_t i = 0; i < heroes.size(); ++i) {
        const glm::dquat undo = glm::conjugate(glm::dquat(many.orientations[i]));
        many.frames[i] = static_cast<float>(many.poses.size());
        many.poses.push_back(std::make_shared<Mesh>(
            fishAlong([&](double share) { return undo * heroes[i].spineAt(share); })));
    }
}

} // namespace

Population looksOfAgents(const std::vector<Body>& bodies, const std::vector<Bearing>& bearings,
                         const std::vector<Swimmer>& heroes, const Moment& moment) {
    const auto flock = moment.object.settingsAt<Flock>(moment.time);
    const KeyedRandom traits = traitsOf(moment.document, moment.object);
    const glm::vec4 color = toLinear(flock.color);
    const glm::vec3 toFeet(0, flock.walks() ? -flock.radius : 0, 0);
    Population many = emptyAgents(bodies.size(), flock, moment.document.assets());
    const double poses =
        many.poses.empty() ? many.material.picture.frames : static_cast<double>(many.poses.size());

    forEachChunk(bodies.size(), looksGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Bearing& bearing = bearings[i];
            const auto trait = [&](Trait which) { return traits.uniform(bodies[i].id, which); };
            const double age = toSeconds(moment.time - bearing.birth);
            const double cycles =
                trait(Trait::Phase) + bearing.travelled / flock.cycleLength + age * flock.cycleRate;
            const glm::vec4 tint = color * flock.colorVariety.at(trait(Trait::Variety), [&] {
                return static_cast<float>(trait(Trait::Whim));
            });

            many.ids[i] = bodies[i].id;
            many.positions[i] = bodies[i].position + toFeet;
            many.velocities[i] = bodies[i].velocity;
            many.ages[i] = static_cast<float>(age);
            many.sizes[i] = static_cast<float>(flock.size.at(trait(Trait::Size)));
            many.colors[i] = glm::vec4(glm::vec3(tint), 1) * tint.a;
            const glm::dvec3 ahead = glm::normalize(glm::dvec3(bearing.facing));
            const glm::dvec3 up(0, 1, 0);
            many.orientations[i] = facing(ahead, up + glm::cross(ahead, up) * double{bearing.lean});
            many.frames[i] = static_cast<float>(std::floor(glm::fract(cycles) * poses));
        }
    });
    if (flock.draw == Flock::Drawn::Model && flock.model == "fish")
        poseHeroes(heroes, many);
    return many;
}

} // namespace ember
