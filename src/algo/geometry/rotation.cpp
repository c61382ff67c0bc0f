#include "algo/geometry/rotation.h"

#include "core/portable_math.h"

#include <algorithm>

namespace ember::geometry {
namespace {

glm::dvec3 unwrapDegrees(const glm::dvec3& degrees, const glm::dvec3& reference) {
    return degrees + 360.0 * glm::round((reference - degrees) / 360.0);
}

} // namespace

glm::dquat fromEulerDegrees(const glm::dvec3& degrees) {
    if (degrees == glm::dvec3(0))
        return identityRotation;

    const auto [x, y, z] =
        portable::sinCosTurns({degrees.x / 720, degrees.y / 720, degrees.z / 720});
    return glm::dquat(z.cos, 0, 0, z.sin) * glm::dquat(y.cos, 0, y.sin, 0) *
           glm::dquat(x.cos, x.sin, 0, 0);
}

glm::dvec3 toEulerDegrees(const glm::dquat& rotation, const glm::dvec3& reference) {
    const glm::dmat3 m = glm::mat3_cast(rotation);
    const double cosY = glm::length(glm::dvec2(m[0]));
    const double y = glm::degrees(portable::atan2(-m[0].z, cosY));

    // In gimbal lock only a sum of X and Z is known, so Z keeps its reference value.
    if (cosY < 1e-7) {
        const glm::dmat3 rest = glm::mat3_cast(fromEulerDegrees({0, 0, -reference.z}) * rotation);
        return unwrapDegrees({glm::degrees(portable::atan2(-rest[2].y, rest[1].y)), y, reference.z},
                             reference);
    }

    const double x = glm::degrees(portable::atan2(m[1].z, m[2].z));
    const double z = glm::degrees(portable::atan2(m[0].y, m[0].x));
    const glm::dvec3 direct = unwrapDegrees({x, y, z}, reference);
    const glm::dvec3 flipped = unwrapDegrees({x + 180, 180 - y, z + 180}, reference);
    return glm::distance(direct, reference) <= glm::distance(flipped, reference) ? direct : flipped;
}

glm::dquat fromRotationVector(const glm::dvec3& vector) {
    const double angle = glm::length(vector);
    if (angle == 0)
        return identityRotation;

    const portable::SinCos half = portable::sinCos(angle / 2);
    return {half.cos, vector * (half.sin / angle)};
}

glm::dvec3 toRotationVector(const glm::dquat& rotation) {
    const glm::dquat q = rotation.w < 0 ? -rotation : rotation;
    const glm::dvec3 axis(q.x, q.y, q.z);
    const double sinHalf = glm::length(axis);
    return sinHalf == 0 ? axis : axis * (2 * portable::atan2(sinHalf, q.w) / sinHalf);
}

glm::dquat slerp(const glm::dquat& a, const glm::dquat& b, double amount) {
    return a * fromRotationVector(toRotationVector(glm::conjugate(a) * b) * amount);
}

glm::dvec3 perpendicularTo(const glm::dvec3& direction) {
    const glm::dvec3 other =
        std::abs(direction.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0);
    return glm::normalize(glm::cross(direction, other));
}

glm::dvec3 rightOf(const glm::dvec3& heading) {
    return normalizeOr(glm::cross(heading, {0, 1, 0}), {1, 0, 0});
}

glm::dquat fromToRotation(const glm::dvec3& from, const glm::dvec3& to) {
    const glm::dvec3 a = normalizeOr(from, glm::dvec3(0));
    const glm::dvec3 b = normalizeOr(to, glm::dvec3(0));
    const double onePlusCosine = 1 + glm::dot(a, b);
    return onePlusCosine < 1e-12 ? glm::dquat(0, perpendicularTo(a))
                                 : glm::normalize(glm::dquat(onePlusCosine, glm::cross(a, b)));
}

glm::dvec3 rotateTowards(const glm::dvec3& from, const glm::dvec3& to, double degrees) {
    const portable::SinCos maxAngle = portable::sinCosTurns(std::min(degrees, 180.0) / 360);
    const double cosine = glm::dot(from, to);
    if (cosine >= maxAngle.cos)
        return to;
    return glm::normalize(from * maxAngle.cos +
                          normalizeOr(to - from * cosine, rightOf(from)) * maxAngle.sin);
}

} // namespace ember::geometry
