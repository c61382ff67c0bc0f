#include "sim/scene_presenting.h"

#include "core/parallel.h"
#include "core/prefetch.h"
#include "model/settings_view.h"
#include "sim/behaviour.h"

#include <algorithm>

namespace ember::sim {
namespace {

constexpr std::size_t presentChunkSize = 32;

/// One frame of a scene, as it is being written.
struct FrameWriter {
    const CompiledScene& scene;
    const FrameLayout& layout;
    const model::Document& document;
    const model::Document& posed;
    Ticks time; ///< 2D objects follow this, and the rest follow `sceneTime`.
    Ticks sceneTime;
    std::span<FrameObject> objects;

    const CompiledObject& objectAt(std::size_t place) const {
        return scene.objects()[layout.entries()[place].object];
    }

    void writeWithoutState(Chunk places) const {
        for (std::size_t i = places.begin; i < places.end; ++i) {
            // Objects and their keys lie far apart in memory, so they are prefetched.
            if (i + 2 < places.end && !objectAt(i + 2).stillPoseIn(posed))
                prefetch(objectAt(i + 2).object);
            if (i + 1 < places.end && !objectAt(i + 1).stillPoseIn(posed))
                objectAt(i + 1).object.prefetch(sceneTime);
            const CompiledObject& compiled = objectAt(i);
            presentWithoutState({posed, compiled, compiled.object.kind().is2d ? time : sceneTime},
                                objects[i]);
        }
    }

    void writeMembers(const CompiledIsland& island, const IslandState& state) const {
        for (std::size_t i = 0; i < island.objects.size(); ++i) {
            const CompiledObject& member = *island.objects[i];
            const std::optional<std::size_t> place = layout.placeOf(member);
            if (!place)
                continue;
            const StateContext context(posed, member, sceneTime);
            state.member(i).present(context, objects[*place]);
            if (member.player) {
                const FrameLayout::Entry& entry = layout.entries()[*place];
                member.player->presentPlayed(state.member(i), context, objects[*place],
                                             objects.subspan(entry.firstPlayed, entry.playedCount));
            }
        }
    }

    void writeIsland(const CompiledIsland& island, const IslandState& atWholeStep) const {
        if (atWholeStep.hasReached(sceneTime))
            return writeMembers(island, atWholeStep);
        if (const std::optional<std::size_t> place = layout.placeOf(*island.objects.front());
            place && atWholeStep.presentAhead(sceneTime, island, document, posed, objects[*place]))
            return;
        writeMembers(island, atWholeStep.partialStepTo(sceneTime, island, document).value());
    }
};

} // namespace

void presentSceneSettings(const model::Document& document, Ticks time, Frame& frame) {
    const model::SettingsView<model::SceneSettings> view(document.scene(), time);
    const model::SceneSettings& settings = view.get();
    frame.background = image::toPremultipliedLinear(settings.background);
    frame.postProcess = static_cast<const model::PostProcess&>(settings);
    frame.environment = environmentOf(settings, document.assets());
    frame.fog = fogOf(settings.environment);
}

model::DocumentPtr presentObjects(const CompiledScene& scene, const FrameLayout& layout,
                                  const model::DocumentPtr& document,
                                  const IslandStateLookup& wholeStepStateOf, Ticks time,
                                  std::span<FrameObject> objects) {
    const std::vector<CompiledIsland>& islands = scene.islands();
    const Ticks sceneTime = scene.sceneTimeOf(time);

    // Partial steps are taken on copies. Islands with poses are copied first, and each of the
    // others is copied, presented and freed by one task.
    std::vector<std::optional<IslandState>> between;
    const auto stateOf = [&](std::size_t island) -> const IslandState& {
        return !between.empty() && between[island] ? *between[island] : wholeStepStateOf(island);
    };

    model::DocumentPtr posed = document;
    if (scene.simulatesPoses()) {
        between.resize(islands.size());
        for (std::size_t i = 0; i < islands.size(); ++i) {
            if (!islands[i].simulatedObjects.empty())
                between[i] = wholeStepStateOf(i).partialStepTo(sceneTime, islands[i], *document);
        }
        posed = buildPosedDocument(
            *document, [&](const model::DocumentPtr& ikGoalDocument, SimulatedPoses& poses) {
                for (std::size_t i = 0; i < islands.size(); ++i)
                    stateOf(i).addPoseOverrides(islands[i], *document, ikGoalDocument, poses);
            });
    }

    const FrameWriter writer{scene, layout, *document, *posed, time, sceneTime, objects};
    forEachChunk(layout.entries().size(), presentChunkSize,
                 [&](Chunk places) { writer.writeWithoutState(places); });
    // Inside a host, the parallel work is that of the many playbacks.
    forEachChunk(islands.size(), document->host() ? islands.size() + 1 : 1, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            if (!between.empty() && between[i])
                writer.writeMembers(islands[i], *between[i]);
            else
                writer.writeIsland(islands[i], wholeStepStateOf(i));
        }
    });
    return posed;
}

} // namespace ember::sim
