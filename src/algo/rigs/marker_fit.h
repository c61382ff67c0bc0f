#pragma once

#include "algo/rigs/skeleton.h"
#include "core/result.h"

/// Fits the built-in figure to motion capture markers, in metres with Y up.
namespace ember::rigs {

/// The figure's joint that a marker of this name is usually attached to. Empty if the name is
/// unknown.
std::string boneForMarker(std::string_view marker);

/// One marker's positions over time, and the joint that it is attached to.
struct MarkerTrajectory {
    std::string name;
    std::string joint;
    std::vector<std::optional<glm::dvec3>> positions; ///< One per frame; nothing if hidden.
};

/// The figure's scale, and its pose on every frame.
struct MarkerFit {
    double scale = 1; ///< The figure's scale. The poses are in its unscaled space.
    std::vector<SkeletonPose> poses;
    double rmsError = 0; ///< Root mean square, in metres.
};

/// Estimates the figure's scale, then alternates between solving the pose on every frame and moving
/// each marker's offset on its bone to its mean observed position.
Result<MarkerFit> fitToMarkers(const std::vector<MarkerTrajectory>& trajectories);

} // namespace ember::rigs
