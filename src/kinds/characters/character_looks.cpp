#include "algo/procedural/sprites.h"
#include "core/parallel.h"
#include "kinds/characters/character_state.h"
#include "kinds/characters/posing.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

constexpr std::size_t posingGrain = 16;
constexpr std::size_t mostSkinnedVertices = 8'000'000;

/// Adds one surface for each of the rig's meshes, shared by the whole crowd. Its vertices are
/// relative to the first actor, so that they keep their precision far from the origin.
void addSkins(const Character& character, FrameObject& shown) {
    const Puppet& first = shown.puppets.front();
    std::size_t vertices = 1;
    for (const SkinPart& part : first.rig->parts)
        vertices += part.mesh.vertices.size();
    const std::size_t drawn =
        std::clamp<std::size_t>(mostSkinnedVertices / vertices, 1, shown.puppets.size());
    if (drawn < shown.puppets.size())
        shown.warnings.push_back(fmt::format(
            "draws only {} members of its crowd; use a rig with fewer vertices", drawn));

    const glm::dmat4 toFirst = inverseOf(first.world).value_or(glm::dmat4(0));
    std::vector<std::vector<glm::dmat4>> matrices(drawn);
    for (std::size_t i = 0; i < drawn; ++i) {
        matrices[i] = shown.puppets[i].matrices();
        for (glm::dmat4& matrix : matrices[i])
            matrix = toFirst * matrix;
    }

    shown.surfaces.resize(first.rig->parts.size());
    forEachChunk(shown.surfaces.size(), 1, [&](Chunk chunk) {
        const SkinPart& part = first.rig->parts[chunk.index];
        Mesh mesh;
        mesh.vertices.reserve(drawn * part.mesh.vertices.size());
        mesh.indices.reserve(drawn * part.mesh.indices.size());
        for (std::size_t i = 0; i < drawn; ++i)
            part.deform(matrices[i], shown.puppets[i].posture.morphs, mesh);
        const glm::vec4 color = part.color * first.tint;
        shown.surfaces[chunk.index] = {
            std::make_shared<const Mesh>(std::move(mesh)),
            first.world,
            glm::vec4(glm::vec3(color), 1) * color.a,
            true,
            character.castsShadow,
            part.texture ? std::make_shared<const Coat>(Coat{.texture = part.texture}) : nullptr};
    });
}

Population membersOf(const std::vector<Actor>& actors, const FrameObject& shown, double height,
                     Ticks time) {
    Population many;
    many.name = "agents";
    many.labelKey = "state";
    many.figure = Figure::Hidden;
    many.material.picture = *builtInSprite("disc");
    many.toMiddle.y = 0.5;
    many.resize(actors.size());
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const Pose pose = actors[i].shift().appliedTo(shown.pose);
        many.ids[i] = actors[i].body.id;
        many.positions[i] = pose.position();
        many.velocities[i] = actors[i].body.velocity;
        many.ages[i] = static_cast<float>(toSeconds(time));
        many.sizes[i] = static_cast<float>(height * glm::length(pose.matrix[1]));
        many.colors[i] = shown.puppets[i].tint;
        many.orientations.emplace_back(pose.orientation);
        many.labels.push_back(stateIn(actors[i].thoughts.journal));
    }
    return many;
}

void addTroubles(const std::vector<Actor>& actors, FrameObject& shown) {
    const auto halted = std::find_if(actors.begin(), actors.end(), [](const Actor& actor) {
        return !actor.thoughts.halt.empty();
    });
    if (halted != actors.end())
        shown.warnings.push_back("has a state machine that was stopped: " + halted->thoughts.halt);
    const auto isLost = [](const Actor& actor) {
        return actor.errand() && actor.errand()->journey.isHopeless();
    };
    if (const auto lost = std::find_if(actors.begin(), actors.end(), isLost); lost != actors.end())
        shown.warnings.push_back(troubleWith(lost->errand()->journey,
                                             std::all_of(actors.begin(), actors.end(), isLost)));
}

} // namespace

void CharacterState::present(const Moment& moment, FrameObject& shown) const {
    const auto character = moment.object.settingsAt<Character>(moment.time);
    const Physique physique(moment.document, moment.object);
    const Puppeteer puppeteer(moment, physique, character);

    // Before time 0 there are no actors yet, so one is drawn at rest.
    const std::vector<Actor> waiting(actors_->empty() ? 1 : 0);
    const std::vector<Actor>& actors = actors_->empty() ? waiting : *actors_;
    shown.puppets.resize(actors.size());
    forEachChunk(actors.size(), posingGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            shown.puppets[i] = puppeteer.puppetOf(actors[i]);
    });

    addSkins(character, shown);
    if (character.isCrowd())
        shown.population = membersOf(actors, shown, physique.height, moment.time);
    addTroubles(actors, shown);
}

} // namespace ember
