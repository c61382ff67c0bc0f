#pragma once

#include "algo/curves/key_list.h"
#include "algo/geometry/rotation.h"

#include <vector>

namespace ember::curves {

/// An orientation that changes over time, always by the shorter arc between keys. Linear and
/// eased keys slerp. Bézier and Catmull-Rom keys make a quaternion spline whose angular velocity
/// is continuous (the cumulative Bézier form of Kim, Kim and Shin).
class OrientationCurve {
public:
    /// `keys` must have at least one key, in strictly increasing time. Values are `[x, y, z, w]`.
    OrientationCurve(std::span<const Key> keys, Extrapolation extrapolation);

    glm::dquat valueAt(Ticks time) const;

private:
    /// Rotation vectors in world axes; applied in order they lead from one key to the next.
    struct Segment {
        glm::dvec3 startTangent{0};
        glm::dvec3 middle{0};
        glm::dvec3 endTangent{0};
    };

    glm::dquat keyRotation(std::size_t index) const {
        return geometry::fromComponents(keys_[index].value);
    }
    glm::dquat interpolateAt(Ticks time) const;

    KeyList keys_;
    std::vector<Segment> segments_;
    Extrapolation extrapolation_;
    glm::dvec3 velocityBefore_{0}; ///< Radians per second.
    glm::dvec3 velocityAfter_{0};
};

} // namespace ember::curves
