#pragma once

#include "authoring/tools.h"
#include "kinds/footage/tracks.h"

namespace ember {

/// A tracker with its footage.
class TrackedShot {
public:
    /// `object` is a tracker or one of its tracks.
    static Result<TrackedShot> of(const Document& document, const Object& object);

    Easel::Pane paneAt(Ticks time) const;
    Result<ImagePtr> pictureOn(std::int64_t frame) const;

    /// The number of image pixels per unit of the tracks' space.
    double scaleOf(const Image& picture) const;

    const Document* document;
    const Object* tracker;
    const Object* layer;
    FootagePtr footage;
};

/// Keys a track's position at the given frames, after removing its keys within `replaced`.
void keyTrack(Object& track, const Rate& frames, const std::map<std::int64_t, glm::dvec2>& places,
              FrameRange over);

ObjectId addTrack(Document& document, const ObjectId& tracker,
                  const std::map<std::int64_t, glm::dvec2>& places);

std::optional<Easel> easelOfTracks(const Moment& moment);

/// The operations of trackers and tracks. `direction` is 1 for forwards and −1 for backwards.
Result<> findAndTrack(Document& document, const ObjectId& tracker, const Task& task);
Result<> trackOn(Document& document, const ObjectId& track, const Task& task, int way);
Result<> solveShot(Document& document, const ObjectId& tracker, const Task& task);

} // namespace ember
