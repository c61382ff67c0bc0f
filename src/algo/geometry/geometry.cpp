#include "algo/geometry/geometry.h"

#include "algo/geometry/rotation.h"
#include "core/portable_math.h"

#include <cmath>

namespace ember::geometry {

void Bounds::add(const glm::dvec3& point, double radius) {
    if (!std::isfinite(point.x + point.y + point.z + radius))
        return;
    min = glm::min(min, point - radius);
    max = glm::max(max, point + radius);
}

void Bounds::add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
}

std::array<glm::dvec3, 8> Bounds::corners() const {
    std::array<glm::dvec3, 8> all{};
    for (unsigned i = 0; i < all.size(); ++i)
        all[i] = {i & 1U ? max.x : min.x, i & 2U ? max.y : min.y, i & 4U ? max.z : min.z};
    return all;
}

glm::dmat4 transformAboutPivot(const glm::dvec3& centre, const glm::dmat3& linear) {
    glm::dmat4 matrix(linear);
    matrix[3] = glm::dvec4(centre - linear * centre, 1);
    return matrix;
}

glm::dmat3 normalMatrix(const glm::dmat3& m) {
    const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]),
                               glm::cross(m[0], m[1]));
    const double size =
        glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
    return size > 0 ? cofactors / size : cofactors;
}

std::optional<glm::dmat4> tryInverse(const glm::dmat4& matrix) {
    if (!std::isnormal(glm::determinant(matrix)))
        return std::nullopt;
    return glm::inverse(matrix);
}

std::optional<double> intersectPlane(const Ray& ray, const glm::dvec3& point,
                                     const glm::dvec3& normal) {
    const double distance = glm::dot(point - ray.origin, normal) / glm::dot(ray.direction, normal);
    if (!std::isfinite(distance) || distance < 0)
        return std::nullopt;
    return distance;
}

std::optional<double> intersectTriangle(const Ray& ray, const Triangle& corners) {
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    const std::optional<double> distance = intersectPlane(ray, corners[0], normal);
    if (!distance)
        return std::nullopt;

    const glm::dvec3 point = ray.at(*distance);
    const double slack = -1e-9 * glm::dot(normal, normal);
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::dvec3 edge = corners[(i + 1) % 3] - corners[i];
        if (glm::dot(glm::cross(edge, point - corners[i]), normal) < slack)
            return std::nullopt;
    }
    return distance;
}

glm::dvec3 closestPointOnSegment(const glm::dvec3& point, const glm::dvec3& a,
                                 const glm::dvec3& b) {
    const double along = glm::dot(point - a, b - a);
    const double lengthSquared = glm::dot(b - a, b - a);
    if (along <= 0)
        return a;
    return along >= lengthSquared ? b : a + (b - a) * (along / lengthSquared);
}

glm::dvec3 closestPointOnTriangle(const glm::dvec3& point, const Triangle& corners) {
    const glm::dvec3 area = areaVectorOf(corners);
    std::optional<glm::dvec3> nearest;
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::dvec3& from = corners[i];
        const glm::dvec3& to = corners[(i + 1) % 3];
        if (glm::dot(glm::cross(to - from, point - from), area) > 0)
            continue;
        const glm::dvec3 onEdge = closestPointOnSegment(point, from, to);
        if (!nearest || glm::distance(point, onEdge) < glm::distance(point, *nearest))
            nearest = onEdge;
    }
    return nearest ? *nearest
                   : point - area * (glm::dot(point - corners[0], area) / glm::dot(area, area));
}

SphericalCap::SphericalCap(const glm::dvec3& axis, double halfAngle)
    : axis_(axis), tangent_(perpendicularTo(axis)),
      depth_(1 - portable::sinCosTurns(halfAngle / 360).cos) {}

glm::dvec3 SphericalCap::pointAt(double heightFraction, double azimuthTurns) const {
    const double drop = depth_ * heightFraction;
    const double radius = std::sqrt(drop * (2 - drop));
    const portable::SinCos around = portable::sinCosTurns(azimuthTurns);
    return axis_ * (1 - drop) +
           (tangent_ * around.cos + glm::cross(axis_, tangent_) * around.sin) * radius;
}

glm::dvec3 pointOnCap(const glm::dvec3& axis, double halfAngle, double heightFraction,
                      double azimuthTurns) {
    return SphericalCap(axis, halfAngle).pointAt(heightFraction, azimuthTurns);
}

std::optional<double> closestParameterOnLine(const Ray& line, const Ray& ray) {
    const glm::dvec3 across = glm::cross(line.direction, ray.direction);
    const double squared = glm::dot(across, across);
    if (squared < 1e-8)
        return std::nullopt;
    return glm::dot(glm::cross(ray.origin - line.origin, ray.direction), across) / squared;
}

double uniformScaleOf(const glm::dmat4& matrix) {
    const glm::dvec3 scales(glm::length(matrix[0]), glm::length(matrix[1]), glm::length(matrix[2]));
    return scales == glm::dvec3(scales.x) ? scales.x
                                          : portable::pow(scales.x * scales.y * scales.z, 1.0 / 3);
}

} // namespace ember::geometry
