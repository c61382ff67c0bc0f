#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace ember::geometry {

constexpr glm::dquat identityRotation{1, 0, 0, 0};

/// Rotates about the fixed X axis, then Y, then Z.
glm::dquat fromEulerDegrees(const glm::dvec3& degrees);

/// Of all the Euler angles that give `rotation`, returns the set closest to `reference`.
glm::dvec3 toEulerDegrees(const glm::dquat& rotation, const glm::dvec3& reference = glm::dvec3(0));

/// A rotation vector lies along the axis and is as long as the angle in radians.
glm::dquat fromRotationVector(const glm::dvec3& vector);

/// Takes the shorter arc.
glm::dvec3 toRotationVector(const glm::dquat& rotation);

/// The angle between two orientations, along the shorter arc.
inline double degreesBetween(const glm::dquat& a, const glm::dquat& b) {
    return glm::degrees(glm::length(toRotationVector(glm::conjugate(a) * b)));
}

/// Rotates from `a` to `b` at constant speed along the shorter arc; `amount` may leave [0, 1].
glm::dquat slerp(const glm::dquat& a, const glm::dquat& b, double amount);

/// `vector` normalised, or `fallback` if its length is almost zero.
inline glm::dvec3 normalizeOr(const glm::dvec3& vector, const glm::dvec3& fallback) {
    const double length = glm::length(vector);
    return length > 1e-12 ? vector / length : fallback;
}

/// `vector` with its Y component set to zero.
inline glm::dvec3 horizontalPart(const glm::dvec3& vector) {
    return {vector.x, 0, vector.z};
}

/// The part of `vector` that is at right angles to the unit vector `axis`.
inline glm::dvec3 projectOnPlane(const glm::dvec3& vector, const glm::dvec3& axis) {
    return vector - axis * glm::dot(vector, axis);
}

/// Some unit vector at right angles to the unit vector `direction`.
glm::dvec3 perpendicularTo(const glm::dvec3& direction);

/// The horizontal unit vector to the right of `heading`; +X if `heading` is vertical.
glm::dvec3 rightOf(const glm::dvec3& heading);

/// The shortest rotation from one direction to another. Neither needs to be a unit vector.
glm::dquat fromToRotation(const glm::dvec3& from, const glm::dvec3& to);

/// Rotates the unit vector `from` towards the unit vector `to` by at most `degrees`.
glm::dvec3 rotateTowards(const glm::dvec3& from, const glm::dvec3& to, double degrees);

/// Quaternions are `[x, y, z, w]` in files and keys.
inline glm::dvec4 toComponents(const glm::dquat& q) {
    return {q.x, q.y, q.z, q.w};
}

inline glm::dquat fromComponents(const glm::dvec4& v) {
    return {v.w, v.x, v.y, v.z};
}

} // namespace ember::geometry
