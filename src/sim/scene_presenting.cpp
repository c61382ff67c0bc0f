#include "sim/scene_presenting.h"

#include "core/parallel.h"
#include "core/prefetch.h"
#include "model/settings_view.h"
#include "sim/behaviour.h"

#include <algorithm>

namespace ember::sim {
namespace {

constexpr std::size_t presentChunkSize = 32;

/// 2D objects follow the frame's time, and the rest follow `sceneTime`.
void presentAllWithoutState(const model::Document& document, Ticks sceneTime, Frame& frame) {
    frame.objects.clear();
    frame.objects.resize(document.objects().size());
    forEachChunk(frame.objects.size(), presentChunkSize, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            // Objects and their keys lie far apart in memory, so they are prefetched.
            if (i + 2 < chunk.end)
                prefetch(*document.objects()[i + 2]);
            if (i + 1 < chunk.end)
                document.objects()[i + 1]->prefetch(sceneTime);
            const model::Object& object = *document.objects()[i];
            presentWithoutState({document, object, object.kind().is2d ? frame.time : sceneTime},
                                frame.objects[i]);
        }
    });
}

void appendNestedObjects(std::vector<FrameObject>& objects) {
    std::size_t total = objects.size();
    for (const FrameObject& object : objects)
        total += object.nestedObjects.size();

    objects.reserve(total);
    for (std::size_t i = 0; objects.size() < total; ++i) {
        std::vector<FrameObject> nested = std::move(objects[i].nestedObjects);
        std::ranges::move(nested, std::back_inserter(objects));
    }
}

} // namespace

void presentSceneSettings(const model::Document& document, Ticks time, Frame& frame) {
    const model::SettingsView<model::SceneSettings> view(document.scene(), time);
    const model::SceneSettings& settings = view.get();
    frame.background = image::toPremultipliedLinear(settings.background);
    frame.postProcess = static_cast<const model::PostProcess&>(settings);
    frame.environment = environmentOf(settings, document.assets());
    frame.fog = fogOf(settings.environment);
}

model::DocumentPtr presentObjects(const CompiledScene& scene, const model::DocumentPtr& document,
                                  const IslandStateLookup& wholeStepStateOf, Ticks time,
                                  Frame& frame) {
    const std::vector<IslandPlan>& plans = scene.islands();
    const Ticks sceneTime = scene.sceneTimeOf(time);
    frame.time = time;

    // Partial steps are taken on copies. Islands with poses are copied first, and each of the
    // others is copied, presented and freed by one task.
    std::vector<std::optional<IslandState>> between(plans.size());
    const auto stateOf = [&](std::size_t island) -> const IslandState& {
        if (!between[island])
            between[island] =
                wholeStepStateOf(island).partialStepTo(sceneTime, plans[island], *document);
        return between[island] ? *between[island] : wholeStepStateOf(island);
    };

    const auto hasPoses = [](const IslandPlan& plan) { return !plan.simulatedObjects.empty(); };
    model::DocumentPtr posed = document;
    if (std::ranges::any_of(plans, hasPoses)) {
        posed = buildPosedDocument(
            *document, [&](const model::DocumentPtr& ikGoalDocument, SimulatedPoses& poses) {
                for (std::size_t island = 0; island < plans.size(); ++island) {
                    if (hasPoses(plans[island]))
                        stateOf(island).addPoseOverrides(plans[island], *document, ikGoalDocument,
                                                         poses);
                }
            });
    }

    presentAllWithoutState(*posed, sceneTime, frame);
    // Inside a host, the parallel work is that of the many playbacks.
    forEachChunk(plans.size(), document->host() ? plans.size() + 1 : 1, [&](Chunk chunk) {
        for (std::size_t island = chunk.begin; island < chunk.end; ++island) {
            if (wholeStepStateOf(island).presentAhead(
                    sceneTime, plans[island], *document, *posed,
                    frame.objects[posed->indexOf(plans[island].members.front())]))
                continue;
            for (std::size_t i = 0; i < plans[island].members.size(); ++i) {
                const model::ObjectId& id = plans[island].members[i];
                stateOf(island).member(i).present({*posed, posed->at(id), sceneTime},
                                                  frame.objects[posed->indexOf(id)]);
            }
            between[island].reset();
        }
    });
    appendNestedObjects(frame.objects);
    return posed;
}

} // namespace ember::sim
