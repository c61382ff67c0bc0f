#pragma once

#include "algo/geometry/rotation.h"

#include <btBulletCollisionCommon.h>

namespace ember::rigid_bodies {

inline btVector3 toBullet(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline btTransform toBullet(const glm::dvec3& position, const glm::dquat& rotation) {
    return btTransform({rotation.x, rotation.y, rotation.z, rotation.w}, toBullet(position));
}

inline glm::dvec3 fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

} // namespace ember::rigid_bodies
