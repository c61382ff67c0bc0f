#pragma once

#include "kinds/footage/plate.h"

/// A tracker is a child of a footage layer, and its tracks are its own children. A track's keyed
/// position is its place in the footage. It counts as visible only on frames that have a key.
namespace ember {

/// The settings of a tracker. `tracker.cpp` describes each member.
struct TrackerSettings {
    std::int64_t count = 50;
    std::int64_t pattern = 25;
    ObjectId camera;
    bool knowsLens = false;
    double cameraHeight = 1.6;
    double span = 1;
    double error = 0;
};

/// The settings of one tracked point. `track.cpp` describes each member.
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

/// The track's position at `time`, or nothing unless it has a key within half a frame.
std::optional<glm::dvec2> sightingOf(const Object& track, const Rate& frames, Ticks time);

} // namespace ember
