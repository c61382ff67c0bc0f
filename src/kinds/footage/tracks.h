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

std::vector<const Object*> tracksOf(const Document& document, const Object& tracker);

/// Nothing unless it has a key within half a frame.
std::optional<glm::dvec2> sightingOf(const Object& track, const Rate& frames, Ticks time);

} // namespace ember
