#pragma once

#include "algo/curves/key.h"
#include "algo/geometry/rotation.h"

#include <vector>

namespace ember {

/// An orientation that changes over time, always by the shorter arc between keys. Linear and
/// eased keys slerp. Bézier and Catmull-Rom keys make a quaternion spline whose angular velocity
/// is continuous (the cumulative Bézier form of Kim, Kim and Shin).
class OrientationCurve {
public:
    /// `keys` must have at least one key, in strictly increasing time. Values are `[x, y, z, w]`.
    OrientationCurve(std::span<const Key> keys, Ends ends);

    glm::dquat valueAt(Ticks time) const;

private:
    /// Rotation vectors in world axes; applied in order they lead from one key to the next.
    struct Segment {
        glm::dvec3 leave{0};
        glm::dvec3 cross{0};
        glm::dvec3 arrive{0};
    };

    glm::dquat at(std::size_t index) const { return fromComponents(keys_[index].value); }
    glm::dquat valueWithin(Ticks time) const;

    std::vector<Key> keys_;
    std::vector<Segment> segments_;
    Ends ends_;
    glm::dvec3 velocityBefore_{0}; ///< Radians per second.
    glm::dvec3 velocityAfter_{0};
};

} // namespace ember
