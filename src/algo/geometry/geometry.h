#pragma once

#include <glm/glm.hpp>

#include <array>
#include <limits>
#include <optional>

namespace ember::geometry {

/// A half-line. `direction` need not be a unit vector unless a function says so.
struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;

    glm::dvec3 at(double distance) const { return origin + direction * distance; }
};

using Triangle = std::array<glm::dvec3, 3>;

/// The triangle's normal (for anticlockwise winding), with a length of twice its area.
inline glm::dvec3 areaVectorOf(const Triangle& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

/// An axis-aligned box, empty until something is added.
struct Bounds {
    glm::dvec3 min{std::numeric_limits<double>::infinity()};
    glm::dvec3 max{-std::numeric_limits<double>::infinity()};

    /// Points that are not finite are left out.
    void add(const glm::dvec3& point, double radius = 0);
    void add(const Bounds& other);

    bool empty() const { return min.x > max.x; }
    /// Whether this box overlaps the bounding box of the segment from `from` to `to`.
    bool overlapsSegmentBounds(const glm::dvec3& from, const glm::dvec3& to) const {
        return glm::all(glm::lessThanEqual(glm::min(from, to), max)) &&
               glm::all(glm::greaterThanEqual(glm::max(from, to), min));
    }

    glm::dvec3 centre() const { return (min + max) / 2.0; }
    double radius() const { return glm::distance(min, max) / 2; }
    std::array<glm::dvec3, 8> corners() const;
};

inline glm::dvec3 transformPoint(const glm::dmat4& matrix, const glm::dvec3& point) {
    return matrix * glm::dvec4(point, 1);
}

/// The transform that applies `linear` about the pivot `centre`, which stays fixed.
glm::dmat4 transformAboutPivot(const glm::dvec3& centre, const glm::dmat3& linear);

/// Transforms normals as the inverse transpose does, but also works when one axis has zero scale.
glm::dmat3 normalMatrix(const glm::dmat3& m);

/// The inverse, or nothing if the matrix is singular.
std::optional<glm::dmat4> tryInverse(const glm::dmat4& matrix);

/// Distances are in multiples of the ray's direction. Hits behind the ray's origin are ignored.
std::optional<double> intersectPlane(const Ray& ray, const glm::dvec3& point,
                                     const glm::dvec3& normal);
std::optional<double> intersectTriangle(const Ray& ray, const Triangle& corners);

glm::dvec3 closestPointOnSegment(const glm::dvec3& point, const glm::dvec3& a, const glm::dvec3& b);
glm::dvec3 closestPointOnTriangle(const glm::dvec3& point, const Triangle& corners);

/// The part of the unit sphere within `halfAngle` degrees of the unit vector `axis`.
class SphericalCap {
public:
    SphericalCap(const glm::dvec3& axis, double halfAngle);

    /// Uniform inputs from 0 to 1 give points that are uniformly distributed over the cap.
    glm::dvec3 pointAt(double heightFraction, double azimuthTurns) const;

private:
    glm::dvec3 axis_;
    glm::dvec3 tangent_;
    double depth_;
};

/// Shorthand for `SphericalCap::pointAt` on a cap that is used only once.
glm::dvec3 pointOnCap(const glm::dvec3& axis, double halfAngle, double heightFraction,
                      double azimuthTurns);

/// The distance along `line` at which it is closest to `ray`, or nothing if they are parallel.
std::optional<double> closestParameterOnLine(const Ray& line, const Ray& ray);

/// The mean of a transform's scales, by volume.
double uniformScaleOf(const glm::dmat4& matrix);

} // namespace ember::geometry
