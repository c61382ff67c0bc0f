#pragma once

#include "algo/geometry/rotation.h"

#include <map>
#include <optional>
#include <vector>

namespace ember {

/// For each frame, where it sees each track: in pixels from the middle, with Y up.
using Sightings = std::vector<std::map<std::size_t, glm::dvec2>>;

/// Cameras and points that are to agree with what was seen.
struct Bundle {
    /// It looks down its −Z axis.
    struct Eye {
        glm::dvec3 turn{0}; ///< A rotation vector, from the world into the eye.
        glm::dvec3 position{0};

        glm::dquat orientation() const { return fromRotationVector(-turn); }
    };

    struct Freedom {
        bool lens = true;
        bool travel = true;
        int rounds = 100;
    };

    const Sightings* seen;
    double focal;                               ///< In pixels.
    std::map<std::size_t, Eye> eyes{};          ///< By frame.
    std::map<std::size_t, glm::dvec3> points{}; ///< By track.

    /// By Ceres. The first eye stays, and large misses count for less.
    void adjust(const Freedom& freedom);

    /// Adds a frame's eye, starting from `guess`. False if it sees too few of the points.
    bool resect(std::size_t frame, Eye guess, bool travels = true);

    /// Root mean squares in pixels: by track, and of all.
    std::map<std::size_t, double> errors() const;
    double error() const;

    static constexpr std::size_t fewestPoints = 6;
};

} // namespace ember
