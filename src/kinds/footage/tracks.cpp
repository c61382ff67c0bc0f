#include "kinds/footage/tracks.h"

#include "kinds/footage/footage.h"

namespace ember {

std::vector<const Object*> tracksOf(const Document& document, const Object& tracker) {
    std::vector<const Object*> tracks;
    for (const ObjectPtr& object : document.objects()) {
        if (&object->kind() == &trackKind() && object->identity.parent == tracker.id)
            tracks.push_back(object.get());
    }
    return tracks;
}

std::optional<glm::dvec2> sightingOf(const Object& track, const Rate& frames, Ticks time) {
    const Track* across = track.track("position.x");
    const Track* up = track.track("position.y");
    const Ticks half = frames.timeOf(1) / 2;
    if (!across || !up ||
        std::abs(across->keys()[keyIndexAt(across->keys(), time + half)].time - time) > half)
        return std::nullopt;
    return glm::dvec2(across->valueAt(time).x, up->valueAt(time).x);
}

} // namespace ember
