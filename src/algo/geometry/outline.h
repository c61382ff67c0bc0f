#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace ember {

using Polyline = std::vector<glm::dvec3>;

/// A line drawing of something that has no surface to show.
using Outline = std::vector<Polyline>;

/// All are centred on the origin. `axis` has length one.
Polyline circleOutline(const glm::dvec3& axis, double radius);
Outline sphereOutline(double radius);
Outline boxOutline(const glm::dvec3& extent);
Outline cylinderOutline(double radius, double height);

/// From the origin to `tip`; empty if that is the origin too.
Outline arrowOutline(const glm::dvec3& tip);

void append(Outline& outline, const Outline& more, const glm::dvec3& shift = glm::dvec3(0));

} // namespace ember
