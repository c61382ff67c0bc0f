#pragma once

#include "algo/geometry/rotation.h"

#include <map>
#include <optional>
#include <vector>

namespace ember::matchmove {

/// For each frame, the image position of each visible track, in pixels from the centre with Y up.
using Observations = std::vector<std::map<std::size_t, glm::dvec2>>;

/// Camera poses and 3D points, fitted to 2D observations.
struct Reconstruction {
    /// The camera looks along its −Z axis.
    struct CameraPose {
        glm::dvec3 rotation{0}; ///< A rotation vector, from world space to camera space.
        glm::dvec3 position{0};

        glm::dquat orientation() const { return geometry::fromRotationVector(-rotation); }
    };

    struct AdjustOptions {
        bool solvesFocalLength = true;
        bool solvesPosition = true;
        int iterations = 100;
    };

    const Observations* observations;
    double focalLength;                          ///< In pixels.
    std::map<std::size_t, CameraPose> cameras{}; ///< By frame.
    std::map<std::size_t, glm::dvec3> points{};  ///< By track.

    /// Refines the cameras and points with Ceres. The first camera is fixed, and a Huber loss
    /// reduces the weight of outliers.
    void bundleAdjust(const AdjustOptions& options);

    /// Solves and adds a frame's camera, starting from `guess`. Returns false if the frame sees
    /// fewer than `minPoints` of the points.
    bool resect(std::size_t frame, CameraPose guess, bool solvesPosition = true);

    /// RMS reprojection errors in pixels: per track, and over all tracks.
    std::map<std::size_t, double> trackErrors() const;
    double rmsError() const;

    static constexpr std::size_t minPoints = 6;
};

} // namespace ember::matchmove
