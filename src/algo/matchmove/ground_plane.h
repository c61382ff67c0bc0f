#pragma once

#include "algo/geometry/geometry.h"

#include <span>
#include <vector>

namespace ember::matchmove {

/// The least-squares plane through the points, as their centroid and the normal that faces `above`.
/// Returns nothing if the points are collinear.
std::optional<geometry::Ray> fitPlane(std::span<const glm::dvec3> points, const glm::dvec3& above);

/// Uses RANSAC to find the largest set of points on a plane that is below the camera and faces
/// roughly along the camera's up direction.
std::vector<glm::dvec3> findGroundInliers(std::span<const glm::dvec3> points,
                                          const geometry::Ray& cameraAndUp);

} // namespace ember::matchmove
