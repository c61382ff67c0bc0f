#include "kinds/footage/track_settings.h"

#include "kinds/footage/footage.h"

namespace ember::footage {

std::vector<const model::Object*> tracksOf(const model::Document& document,
                                           const model::Object& tracker) {
    std::vector<const model::Object*> tracks;
    for (const model::ObjectPtr& object : document.objects()) {
        if (&object->kind() == &trackKind() && object->identity.parent == tracker.id)
            tracks.push_back(object.get());
    }
    return tracks;
}

std::optional<glm::dvec2> trackPositionAt(const model::Object& track, const Rate& frames,
                                          Ticks time) {
    const model::Track* xTrack = track.track("position.x");
    const model::Track* yTrack = track.track("position.y");
    const Ticks halfFrame = frames.timeOf(1) / 2;
    if (!xTrack || !yTrack || xTrack->function() ||
        std::abs(xTrack->keys()[xTrack->keys().indexAt(time + halfFrame)].time - time) > halfFrame)
        return std::nullopt;
    return glm::dvec2(xTrack->valueAt(time).x, yTrack->valueAt(time).x);
}

} // namespace ember::footage
