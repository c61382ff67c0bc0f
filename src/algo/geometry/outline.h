#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace ember {

using Polyline = std::vector<glm::dvec3>;

/// A wireframe drawing, for objects that have no surface to show.
using Outline = std::vector<Polyline>;

/// These shapes are centred on the origin. `axis` must be a unit vector.
Polyline circleOutline(const glm::dvec3& axis, double radius);
Outline sphereOutline(double radius);
Outline boxOutline(const glm::dvec3& extent);
Outline cylinderOutline(double radius, double height);

/// An arrow from the origin to `tip`; empty if `tip` is the origin.
Outline arrowOutline(const glm::dvec3& tip);

void append(Outline& outline, const Outline& more, const glm::dvec3& shift = glm::dvec3(0));

} // namespace ember
