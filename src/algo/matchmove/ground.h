#pragma once

#include "algo/geometry/geometry.h"

#include <span>
#include <vector>

namespace ember {

/// The plane nearest to the points, as their middle and its normal on the side of `above`. Nothing
/// if they lie along a line.
std::optional<Ray> planeThrough(std::span<const glm::dvec3> points, const glm::dvec3& above);

/// Those of the largest set that lies in a plane under an eye, and faces roughly along its up.
std::vector<glm::dvec3> likelyGround(std::span<const glm::dvec3> points, const Ray& eyeAndUp);

} // namespace ember
