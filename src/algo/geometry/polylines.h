#pragma once

#include <glm/glm.hpp>

#include <vector>

namespace ember::geometry {

using Polyline = std::vector<glm::dvec3>;

/// A wireframe drawing, for objects that have no surface to show.
using Polylines = std::vector<Polyline>;

/// These shapes are centred on the origin. `axis` must be a unit vector.
Polyline circlePolyline(const glm::dvec3& axis, double radius);
Polylines wireSphere(double radius);
Polylines wireBox(const glm::dvec3& extent);
Polylines wireCylinder(double radius, double height);

/// An arrow from the origin to `tip`; empty if `tip` is the origin.
Polylines wireArrow(const glm::dvec3& tip);

void appendPolylines(Polylines& lines, const Polylines& more,
                     const glm::dvec3& offset = glm::dvec3(0));

} // namespace ember::geometry
