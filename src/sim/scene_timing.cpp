#include "sim/scene_timing.h"

#include "model/markers.h"
#include "sim/capabilities.h"

namespace ember::sim {

SceneTiming measureTiming(const model::Document& document, const std::set<model::ObjectId>& shown) {
    SceneTiming total;
    Ticks lastKey = 0;
    // The longest tail of anything that is not an emitter, such as a blade trail.
    Ticks lingering = 0;
    for (const model::ObjectId& id : shown) {
        const model::Object& object = document.at(id);
        for (const auto& [path, channel] : object.channels()) {
            if (!channel.track->function())
                lastKey = std::max(lastKey, channel.track->keys().back().time);
        }

        const auto* emitter = capabilityOf<TimedEmitter>(object);
        if (!emitter) {
            if (const auto* loopable = capabilityOf<Loopable>(object))
                lingering = std::max(lingering, loopable->warmUpTime(document, object));
            continue;
        }
        EmissionTiming timing = emitter->emissionTiming(document, object);
        if (timing.waitsForTrigger) {
            // A sub-emitter counts towards the tail of whatever fires it.
            const std::vector<Ticks> markers =
                model::markerTimesFor(document, object, timing.marker);
            if (markers.empty())
                continue;
            timing.end = std::min(timing.end + markers.back(), distantFuture);
        }
        total = {std::max(total.end, timing.end), std::max(total.tail, timing.tail),
                 std::max(total.finish, timing.finish())};
    }

    total.finish = std::max(total.finish, lastKey > 0 ? lastKey + lingering : 0);

    // A group with no emitters and no keys lasts as long as its scene.
    if (total.finish == 0)
        total.finish = toTicks(document.settings().duration);
    if (total.tail == 0)
        total.end = std::max<Ticks>(total.finish - lingering, 0);
    total.tail = std::max(total.tail, lingering);
    return total;
}

} // namespace ember::sim
