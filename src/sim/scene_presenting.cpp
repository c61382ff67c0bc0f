#include "sim/scene_presenting.h"

#include "core/parallel.h"
#include "core/prefetch.h"
#include "model/settings_view.h"
#include "sim/behaviour.h"

#include <algorithm>

namespace ember::sim {
namespace {

constexpr std::size_t presentChunkSize = 32;

/// Inside a host, the parallel work is that of the many playbacks. Otherwise a task takes several
/// islands only if that leaves plenty of tasks.
std::size_t islandGrainFor(const model::Document& document, std::size_t islands) {
    return document.host() ? islands + 1 : std::clamp<std::size_t>(islands / 32, 1, 4);
}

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

    void writeWithoutState(std::size_t place) const {
        // The last ones prefetch past the end, where a playback's successor has its objects.
        prefetchFirstBytes<sizeof(FrameObject) - sizeof(ObjectIdentity)>(&objects[place].pose,
                                                                         2 * sizeof(FrameObject));
        const CompiledObject& compiled = objectAt(place);
        presentWithoutState({posed, compiled, compiled.object.kind().is2d ? time : sceneTime},
                            objects[place]);
    }

    void writeStateless(std::span<const std::size_t> places) const {
        const auto moving = [&](std::size_t i) {
            return i < places.size() && !objectAt(places[i]).stillPoseIn(posed)
                       ? &objectAt(places[i]).object
                       : nullptr;
        };
        for (std::size_t i = 0; i < places.size(); ++i) {
            // Objects and their keys lie far apart in memory, so they are prefetched.
            if (const model::Object* later = moving(i + 2))
                prefetch(*later);
            if (const model::Object* next = moving(i + 1))
                next->prefetch(sceneTime);
            writeWithoutState(places[i]);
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

    void writeIsland(const CompiledIsland& island, const IslandState& state) const {
        forEachChunk(island.objects.size(), presentChunkSize, [&](Chunk members) {
            for (std::size_t i = members.begin; i < members.end; ++i) {
                if (const std::optional<std::size_t> place = layout.placeOf(*island.objects[i]))
                    writeWithoutState(*place);
            }
        });
        if (state.hasReached(sceneTime))
            return writeMembers(island, state);
        if (const std::optional<std::size_t> place = layout.placeOf(*island.objects.front());
            place && state.presentAhead(sceneTime, island, document, posed, objects[*place]))
            return;
        writeMembers(island, state.partialStepTo(sceneTime, island, document).value());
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
                                  std::span<const IslandState> states, Ticks time,
                                  std::span<FrameObject> objects, const IslandPreparer& prepare) {
    const std::vector<CompiledIsland>& islands = scene.islands();
    const Ticks sceneTime = scene.sceneTimeOf(time);

    // Partial steps are taken on copies. Islands with poses are copied first, and each of the
    // others is copied, presented and freed by one task.
    std::vector<std::optional<IslandState>> between;
    const auto stateOf = [&](std::size_t island) -> const IslandState& {
        return !between.empty() && between[island] ? *between[island] : states[island];
    };

    model::DocumentPtr posed = document;
    if (scene.simulatesPoses()) {
        between.resize(islands.size());
        for (std::size_t i = 0; i < islands.size(); ++i) {
            if (!islands[i].simulatedObjects.empty())
                between[i] = states[i].partialStepTo(sceneTime, islands[i], *document);
        }
        posed = buildPosedDocument(
            *document, [&](const model::DocumentPtr& ikGoalDocument, SimulatedPoses& poses) {
                for (std::size_t i = 0; i < islands.size(); ++i)
                    stateOf(i).addPoseOverrides(islands[i], *document, ikGoalDocument, poses);
            });
    }

    const FrameWriter writer{scene, layout, *document, *posed, time, sceneTime, objects};
    const std::span<const std::size_t> stateless = layout.statelessPlaces();
    forEachChunk(stateless.size(), presentChunkSize,
                 [&](Chunk chunk) { writer.writeStateless(chunk.of(stateless)); });
    forEachChunk(islands.size(), islandGrainFor(*document, islands.size()), [&](Chunk chunk) {
        if (prepare)
            prepare(chunk);
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            writer.writeIsland(islands[i], stateOf(i));
    });
    return posed;
}

} // namespace ember::sim
