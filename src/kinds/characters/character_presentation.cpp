#include "algo/procedural/sprites.h"
#include "core/memoize.h"
#include "core/parallel.h"
#include "kinds/characters/character_state.h"
#include "kinds/characters/pose_evaluator.h"
#include "sim/surface_style.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::characters {
namespace {

constexpr std::size_t posingChunkSize = 16;
constexpr std::size_t maxSkinnedVertices = 8'000'000;

/// `count` copies of a mesh in one. The result is cached.
geometry::MeshPtr repeatedMesh(const geometry::MeshPtr& mesh, std::size_t count) {
    constexpr std::size_t cachedMeshes = 32;
    return count == 1 ? mesh : memoize<geometry::Mesh, cachedMeshes>(std::pair(mesh, count), [&] {
        geometry::Mesh repeated;
        for (std::size_t i = 0; i < count; ++i)
            geometry::appendMesh(repeated, *mesh);
        return repeated;
    });
}

/// Adds one surface for each of the rig's meshes, shared by the whole crowd. Its vertices are
/// relative to the first actor, so that they keep their precision far from the origin.
void addSkinnedMeshes(const Character& character, const model::Assets& assets,
                      sim::FrameObject& frameObject) {
    const sim::SkeletonInstance& first = frameObject.skeletons.front();
    std::size_t vertices = 1;
    for (const rigs::SkinnedMesh& part : first.rig->parts)
        vertices += part.mesh.vertices.size();
    const std::size_t drawnCount =
        std::clamp<std::size_t>(maxSkinnedVertices / vertices, 1, frameObject.skeletons.size());
    if (drawnCount < frameObject.skeletons.size())
        frameObject.warnings.push_back(fmt::format(
            "draws only {} members of its crowd; use a rig with fewer vertices", drawnCount));

    const glm::dmat4 toFirst = geometry::tryInverse(first.world).value_or(glm::dmat4(0));
    std::vector<std::vector<glm::dmat4>> matrices(drawnCount);
    for (std::size_t i = 0; i < drawnCount; ++i) {
        matrices[i] = frameObject.skeletons[i].jointMatrices();
        for (glm::dmat4& matrix : matrices[i])
            matrix = toFirst * matrix;
    }

    const std::vector<geometry::MeshPtr> restMeshes = rigs::restMeshesOf(first.rig);
    const auto style = std::make_shared<sim::SurfaceStyle>(character.material, assets);
    style->withDissolve(character.dissolve, restMeshes, glm::dvec3(character.modelScale));
    for (sim::SkeletonInstance& skeleton : frameObject.skeletons)
        skeleton.style = style;

    frameObject.surfaces.resize(first.rig->parts.size());
    forEachChunk(frameObject.surfaces.size(), 1, [&](Chunk chunk) {
        const rigs::SkinnedMesh& part = first.rig->parts[chunk.index];
        geometry::Mesh mesh;
        mesh.vertices.reserve(drawnCount * part.mesh.vertices.size());
        mesh.indices.reserve(drawnCount * part.mesh.indices.size());
        for (std::size_t i = 0; i < drawnCount; ++i)
            part.deform(matrices[i], frameObject.skeletons[i].pose.morphWeights, mesh);
        frameObject.surfaces[chunk.index] = style->styled(
            {std::make_shared<const geometry::Mesh>(std::move(mesh)), first.world,
             glm::vec4(glm::vec3(first.tint), 1) * first.tint.a, true, character.castsShadow,
             nullptr, repeatedMesh(restMeshes[chunk.index], drawnCount)},
            part.material.get());
    });
}

sim::InstanceBatch buildCrowdInstances(const std::vector<Actor>& actors,
                                       const sim::FrameObject& frameObject, double height,
                                       Ticks time) {
    sim::InstanceBatch instances;
    instances.name = "agents";
    instances.labelKey = "state";
    instances.renderMode = sim::RenderMode::Hidden;
    instances.material.texture = *procedural::builtInSprite("disc");
    instances.centreOffset.y = 0.5;
    instances.resize(actors.size());
    for (std::size_t i = 0; i < actors.size(); ++i) {
        const sim::Pose pose = actors[i].poseDelta().appliedTo(frameObject.pose);
        instances.ids[i] = actors[i].body.id;
        instances.positions[i] = pose.position();
        instances.velocities[i] = actors[i].body.velocity;
        instances.ages[i] = static_cast<float>(toSeconds(time));
        instances.sizes[i] = static_cast<float>(height * glm::length(pose.matrix[1]));
        instances.colors[i] = frameObject.skeletons[i].tint;
        instances.orientations.emplace_back(pose.orientation);
        instances.labels.push_back(sim::currentStateOf(actors[i].stateMachine.history));
    }
    return instances;
}

void addActorWarnings(const std::vector<Actor>& actors, sim::FrameObject& frameObject) {
    const auto halted = std::find_if(actors.begin(), actors.end(), [](const Actor& actor) {
        return !actor.stateMachine.haltReason.empty();
    });
    if (halted != actors.end())
        frameObject.warnings.push_back("has a state machine that was stopped: " +
                                       halted->stateMachine.haltReason);
    const auto isLost = [](const Actor& actor) {
        return actor.activeMoveTask() && actor.activeMoveTask()->navigation.isUnreachable();
    };
    if (const auto lost = std::find_if(actors.begin(), actors.end(), isLost); lost != actors.end())
        frameObject.warnings.push_back(ai::describeUnreachableGoal(
            lost->activeMoveTask()->navigation, std::all_of(actors.begin(), actors.end(), isLost)));
}

} // namespace

void CharacterState::present(const sim::StateContext& context,
                             sim::FrameObject& frameObject) const {
    const auto character = context.object.settingsAt<Character>(context.time);
    const CharacterModel model(context.document, context.object);
    const PoseEvaluator evaluator(context, model, character);

    // Before time 0 there are no actors yet, so one is drawn at rest.
    const std::vector<Actor> placeholder(actors_->empty() ? 1 : 0);
    const std::vector<Actor>& actors = actors_->empty() ? placeholder : *actors_;
    frameObject.skeletons.resize(actors.size());
    forEachChunk(actors.size(), posingChunkSize, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            frameObject.skeletons[i] = evaluator.evaluate(actors[i]);
    });

    addSkinnedMeshes(character, context.document.assets(), frameObject);
    if (character.isCrowd())
        frameObject.instances =
            buildCrowdInstances(actors, frameObject, model.height, context.time);
    addActorWarnings(actors, frameObject);
}

} // namespace ember::characters
