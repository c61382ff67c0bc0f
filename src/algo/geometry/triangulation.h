#pragma once

#include "algo/geometry/geometry.h"

#include <span>

namespace ember::geometry {

/// A ray with a unit direction, from a camera through an observed point.
struct CameraRay {
    Ray ray;
    double pixelsPerRadian;

    /// In pixels; very large if `point` is behind the camera.
    double reprojectionError(const glm::dvec3& point) const;
};

/// Finds the point that the most rays pass within `tolerance` pixels of, and fits it to those
/// inliers. Returns nothing unless two rays that are at least a degree apart agree.
std::optional<glm::dvec3> triangulate(std::span<const CameraRay> rays, double tolerance);

} // namespace ember::geometry
