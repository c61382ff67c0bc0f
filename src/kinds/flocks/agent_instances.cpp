#include "kinds/flocks/agent_instances.h"

#include "algo/procedural/creatures.h"
#include "algo/procedural/sprites.h"
#include "core/parallel.h"
#include "sim/surface_style.h"

namespace ember::flocks {
namespace {

constexpr std::size_t agentInstanceGrain = 2048;

sim::InstanceBatch allocateAgentInstances(std::size_t count, const Flock& flock,
                                          const model::Assets& assets) {
    sim::InstanceBatch instances;
    instances.name = "agents";
    instances.resize(count);
    instances.orientations.resize(count);
    instances.frames.resize(count);
    instances.material = {.texture = *procedural::builtInSprite("disc"),
                          .castsShadow = flock.castsShadow};
    if (flock.renderMode == Flock::AgentRenderMode::Billboard) {
        instances.material.texture =
            model::resolveTexture(assets, {model::MediaType::Image, flock.texture});
        instances.material.blend =
            flock.isAdditive ? sim::BlendMode::Additive : sim::BlendMode::Alpha;
    } else if (flock.renderMode == Flock::AgentRenderMode::Mesh) {
        instances.renderMode = sim::RenderMode::Mesh;
        instances.material.lit = true;
        instances.surfaceStyle = std::make_shared<const sim::SurfaceStyle>(flock.material, assets);
        instances.centreOffset.y = flock.walks() ? 0.55F : 0;
        instances.meshFrames = procedural::creatureCycle(flock.model);
        instances.mesh =
            instances.meshFrames.empty()
                ? model::resolveMesh(assets, sim::meshAssetKey(flock.model, flock.meshMaterials))
                : instances.meshFrames.front();
    } else {
        instances.renderMode = sim::RenderMode::Hidden;
    }
    return instances;
}

/// Gives each hero fish its own mesh, bent along its simulated spine.
void poseHeroes(const std::vector<agents::FishBody>& heroes, sim::InstanceBatch& instances) {
    for (std::size_t i = 0; i < heroes.size(); ++i) {
        const glm::dquat toLocal = glm::conjugate(glm::dquat(instances.orientations[i]));
        instances.frames[i] = static_cast<float>(instances.meshFrames.size());
        instances.meshFrames.push_back(
            std::make_shared<geometry::Mesh>(procedural::buildFishAlongSpine(
                [&](double fraction) { return toLocal * heroes[i].spineAt(fraction); })));
    }
}

/// Shows each agent's state and clip, and stands each perched agent on its surface.
void applyActivities(const std::vector<AgentActivity>& activities, const Flock& flock, Ticks time,
                     sim::InstanceBatch& instances) {
    constexpr double foldSeconds = 0.25;
    const std::size_t glideFrame = instances.meshFrames.size();
    const std::vector<geometry::MeshPtr>& folding =
        procedural::creatureFolding(glideFrame > 0 ? flock.model : "");
    instances.meshFrames.insert(instances.meshFrames.end(), folding.begin(), folding.end());
    const geometry::MeshPtr& standing = folding.empty() ? instances.mesh : folding.back();
    const geometry::Bounds bounds =
        standing ? geometry::worldBoundsOf(standing, glm::dmat4(1)) : geometry::Bounds();
    const double standingHeight = instances.renderMode == sim::RenderMode::Billboard ? 0.5
                                  : bounds.empty()                                   ? 0
                                                   : -bounds.min.y;

    instances.labelKey = "state";
    for (std::size_t i = 0; i < activities.size(); ++i) {
        const Perch& perch = activities[i].perch;
        instances.labels.push_back(sim::currentStateOf(activities[i].machine.history));
        const glm::dvec3 toStanding =
            glm::dvec3(0, standingHeight * instances.sizes[i] + (flock.walks() ? flock.radius : 0),
                       0) -
            perch.lift;
        instances.positions[i] += toStanding * perch.contactWeight;

        const bool isPerched = perch.phase == Perch::Phase::Perched;
        const AgentClip clip = isPerched                     ? AgentClip::Rest
                               : activities[i].clips.empty() ? AgentClip::Move
                                                             : activities[i].clips.back().clip;
        const double folded = isPerched
                                  ? std::min(toSeconds(time - perch.phaseStart) / foldSeconds, 1.0)
                              : clip == AgentClip::Rest ? 1
                                                        : 0;
        if (clip != AgentClip::Move)
            instances.frames[i] =
                folding.empty()
                    ? 0
                    : static_cast<float>(
                          glideFrame +
                          std::lround(folded * static_cast<double>(folding.size() - 1)));
    }
}

} // namespace

sim::InstanceBatch buildAgentInstances(const std::vector<agents::AgentState>& bodies,
                                       const AgentArrays& agents, const sim::EvalContext& context) {
    const auto flock = context.object.settingsAt<Flock>(context.time);
    const KeyedRandom random = agentRandomOf(context.document, context.object);
    const glm::vec4 color = image::toLinear(flock.color);
    const glm::vec3 toFeet(0, flock.walks() ? -flock.radius : 0, 0);
    sim::InstanceBatch instances =
        allocateAgentInstances(bodies.size(), flock, context.document.assets());
    const double poses = instances.meshFrames.empty()
                             ? instances.material.texture.frames
                             : static_cast<double>(instances.meshFrames.size());

    forEachChunk(bodies.size(), agentInstanceGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const AgentAnimation& animation = agents.animations[i];
            const auto randomValue = [&](RandomChannel channel) {
                return random.uniform(bodies[i].id, channel);
            };
            const double age = toSeconds(context.time - animation.spawnTime);
            const double cycles =
                randomValue(RandomChannel::Phase) +
                animation.distanceTravelled / flock.cycleLength + age * flock.cycleRate +
                (agents.activities.empty() ? 0 : agents.activities[i].extraCycles);
            const glm::vec4 tint =
                color * flock.randomColor.at(randomValue(RandomChannel::Tint), [&] {
                    return static_cast<float>(randomValue(RandomChannel::Jitter));
                });

            instances.ids[i] = bodies[i].id;
            instances.positions[i] = bodies[i].position + toFeet;
            instances.velocities[i] = bodies[i].velocity;
            instances.ages[i] = static_cast<float>(age);
            instances.sizes[i] =
                static_cast<float>(flock.size.lerp(randomValue(RandomChannel::Size)));
            instances.colors[i] = glm::vec4(glm::vec3(tint), 1) * tint.a;
            const glm::dvec3 ahead = glm::normalize(glm::dvec3(animation.facing));
            const glm::dvec3 up(0, 1, 0);
            instances.orientations[i] =
                curves::lookRotation(ahead, up + glm::cross(ahead, up) * double{animation.bank});
            instances.frames[i] = static_cast<float>(std::floor(glm::fract(cycles) * poses));
        }
    });
    if (!agents.activities.empty())
        applyActivities(agents.activities, flock, context.time, instances);
    if (flock.renderMode == Flock::AgentRenderMode::Mesh && flock.model == "fish")
        poseHeroes(agents.fishBodies, instances);
    return instances;
}

} // namespace ember::flocks
