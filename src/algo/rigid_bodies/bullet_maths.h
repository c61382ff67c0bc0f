#pragma once

#include "algo/geometry/rotation.h"

#include <btBulletCollisionCommon.h>

namespace ember {

inline btVector3 toBullet(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline btTransform toBullet(const glm::dvec3& position, const glm::dquat& turn) {
    return btTransform({turn.x, turn.y, turn.z, turn.w}, toBullet(position));
}

inline glm::dvec3 fromBullet(const btVector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

} // namespace ember
