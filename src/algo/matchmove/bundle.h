#pragma once

#include "algo/geometry/rotation.h"

#include <map>
#include <optional>
#include <vector>

namespace ember {

/// For each frame, the image position of each visible track, in pixels from the centre with Y up.
using Sightings = std::vector<std::map<std::size_t, glm::dvec2>>;

/// Camera poses and 3D points, fitted to 2D observations.
struct Bundle {
    /// The camera looks along its −Z axis.
    struct Eye {
        glm::dvec3 turn{0}; ///< A rotation vector, from world space to camera space.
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

    /// Refines the cameras and points with Ceres. The first camera is fixed, and a Huber loss
    /// reduces the weight of outliers.
    void adjust(const Freedom& freedom);

    /// Solves and adds a frame's camera, starting from `guess`. Returns false if the frame sees
    /// fewer than `minPoints` of the points.
    bool resect(std::size_t frame, Eye guess, bool travels = true);

    /// RMS reprojection errors in pixels: per track, and over all tracks.
    std::map<std::size_t, double> errors() const;
    double error() const;

    static constexpr std::size_t fewestPoints = 6;
};

} // namespace ember
