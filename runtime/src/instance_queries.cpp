#include "handles.h"
#include "sim/camera_framing.h"

#include <cfloat>

namespace ember::runtime {
namespace {

EmberEvent describeEvent(const sim::ParticleEvent& event) {
    EmberEvent described{toSeconds(event.time),
                         static_cast<EmberEventType>(event.type),
                         event.emitter.c_str(),
                         {},
                         {},
                         {},
                         event.colliderId};
    copyComponents(event.position, described.position);
    copyComponents(event.velocity, described.velocity);
    copyComponents(event.normal, described.normal);
    return described;
}

EmberObject describeObject(const sim::FrameObject& object) {
    EmberObject described{};
    described.id = object.id.c_str();
    described.kind = object.kind.c_str();
    copyComponents(object.pose.position(), described.position);
    copyComponents(geometry::toComponents(object.pose.orientation), described.orientation);
    copyComponents(object.pose.scale(), described.scale);
    if (const std::optional<sim::InstanceBatch>& items = object.instances) {
        described.itemName = items->name.c_str();
        described.count = items->count();
        described.ids = items->ids.data();
        described.positions = floatsOf(items->positions);
        described.positionRemainders = floatsOf(items->positionRemainders);
        described.velocities = floatsOf(items->velocities);
        described.ages = floatsOf(items->ages);
        described.sizes = floatsOf(items->sizes);
        described.colors = floatsOf(items->colors);
    }
    return described;
}

} // namespace
} // namespace ember::runtime

using namespace ember;
using namespace ember::runtime;

double emberInstanceTime(const EmberInstance* instance) {
    return toSeconds(instance->player.time());
}

bool emberInstanceIsFinished(EmberInstance* instance) {
    bool isFinished = false;
    guarded(instance->context, [&] {
        isFinished = instance->player.isFinished();
        return Result<>();
    });
    return isFinished;
}

EmberStatus emberInstanceBounds(EmberInstance* instance, float* minimum, float* maximum) {
    return guarded(instance->context, [&] {
        geometry::Bounds bounds;
        for (const sim::FrameObject& object : frameOf(*instance).objects) {
            if (const geometry::Bounds own = object.visible ? object.bounds() : geometry::Bounds();
                !own.empty()) {
                bounds.add(own.min);
                bounds.add(own.max);
            }
        }
        copyComponents(bounds.empty() ? glm::dvec3(FLT_MAX) : bounds.min, minimum);
        copyComponents(bounds.empty() ? glm::dvec3(-FLT_MAX) : bounds.max, maximum);
        return Result<>();
    });
}

EmberStatus emberInstanceEvents(EmberInstance* instance, const EmberEvent** events, size_t* count) {
    *count = 0;
    return guarded(instance->context, [&] {
        std::vector<EmberEvent>& all = instance->events;
        all.clear();
        for (const model::Marker* marker : instance->player.markersPassed())
            all.push_back({marker->time, EmberEventMarker, marker->name.c_str(), {}, {}, {}, 0});
        const std::ptrdiff_t markers = std::ssize(all);
        std::ranges::transform(instance->player.particleEvents(), std::back_inserter(all),
                               describeEvent);
        std::ranges::inplace_merge(all, all.begin() + markers, {}, &EmberEvent::time);
        *events = all.data();
        *count = all.size();
        return Result<>();
    });
}

EmberStatus emberInstanceObjects(EmberInstance* instance, const EmberObject** objects,
                                 size_t* count) {
    *count = 0;
    return guarded(instance->context, [&] {
        instance->objects.clear();
        std::ranges::transform(frameOf(*instance).objects, std::back_inserter(instance->objects),
                               describeObject);
        *objects = instance->objects.data();
        *count = instance->objects.size();
        return Result<>();
    });
}

bool emberInstanceCamera(EmberInstance* instance, EmberCamera* camera) {
    std::optional<sim::View> view;
    guarded(instance->context, [&] {
        view = sim::cameraView(instance->player.effect().document(), frameOf(*instance));
        return Result<>();
    });
    if (!view)
        return false;

    const glm::dmat4 eyeToWorld = glm::inverse(view->worldToEye());
    for (std::ptrdiff_t column = 0; column < 4; ++column)
        copyComponents(eyeToWorld[static_cast<int>(column)], camera->eyeToWorld + 4 * column);
    camera->verticalFov = static_cast<float>(view->lens.fov);
    camera->orthographicHeight =
        view->lens.orthographic ? static_cast<float>(view->lens.height) : 0;
    return true;
}
