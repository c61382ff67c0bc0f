#pragma once

#include "kinds/footage/plate.h"

/// A tracker is a child of a layer of footage, and tracks are its children. A track is where its
/// position is keyed, and counts as seen only on the frames that have a key.
namespace ember {

/// `tracker.cpp` says what each of these means.
struct TrackerSettings {
    std::int64_t count = 50;
    std::int64_t pattern = 25;
    ObjectId camera;
    bool knowsLens = false;
    double cameraHeight = 1.6;
    double span = 1;
    double error = 0;
};

/// And `track.cpp` these.
struct TrackSettings {
    std::string marker;
    double distance = 5;
    bool isOnGround = false;
    bool isOrigin = false;
    bool measures = false;
    bool isSolved = false;
    glm::dvec3 point{0};
    double error = 0;
};

/// A tracker with its footage.
class TrackedShot {
public:
    /// Of a tracker, or of one of its tracks.
    static Result<TrackedShot> of(const Document& document, const Object& object);

    Easel::Pane paneAt(Ticks time) const;
    Result<ImagePtr> pictureOn(std::int64_t frame) const;

    /// The pixels to a unit of the tracks' space.
    double scaleOf(const Image& picture) const;

    const Document* document;
    const Object* tracker;
    const Object* layer;
    FootagePtr footage;
};

std::vector<const Object*> tracksOf(const Document& document, const Object& tracker);

/// Nothing unless it has a key within half a frame.
std::optional<glm::dvec2> sightingOf(const Object& track, const Rate& frames, Ticks time);

/// Keys a track's position at these frames, in place of any keys from the first to the last of
/// `over`.
void keyTrack(Object& track, const Rate& frames, const std::map<std::int64_t, glm::dvec2>& places,
              FrameRange over);
ObjectId addTrack(Document& document, const ObjectId& tracker,
                  const std::map<std::int64_t, glm::dvec2>& places);

std::optional<Easel> easelOfTracks(const Moment& moment);

/// The operations.
Result<> findAndTrack(Document& document, const ObjectId& tracker, const Task& task);
Result<> trackOn(Document& document, const ObjectId& track, const Task& task, int way);
Result<> solveShot(Document& document, const ObjectId& tracker, const Task& task);

} // namespace ember
