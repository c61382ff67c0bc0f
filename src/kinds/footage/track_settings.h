#pragma once

#include "kinds/footage/footage_layer.h"

/// A tracker is a child of a footage layer, and its tracks are its own children. A track's keyed
/// position is its place in the footage. It counts as visible only on frames that have a key.
namespace ember::footage {

/// The settings of a tracker. `tracker.cpp` describes each member.
struct TrackerSettings {
    std::int64_t trackCount = 50;
    std::int64_t patternSize = 25;
    model::ObjectId camera;
    bool isLensKnown = false;
    double cameraHeight = 1.6;
    double scaleDistance = 1;
    double reprojectionError = 0;
};

/// The settings of one tracked point. `track.cpp` describes each member.
struct TrackSettings {
    std::string marker;
    double distance = 5;
    bool isOnGround = false;
    bool isOrigin = false;
    bool setsScale = false;
    bool isSolved = false;
    glm::dvec3 solvedPosition{0};
    double reprojectionError = 0;
};

std::vector<const model::Object*> tracksOf(const model::Document& document,
                                           const model::Object& tracker);

/// The track's position at `time`, or nothing unless it has a key within half a frame. A driven
/// position has no keys.
std::optional<glm::dvec2> trackPositionAt(const model::Object& track, const Rate& frames,
                                          Ticks time);

} // namespace ember::footage
