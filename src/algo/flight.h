#pragma once

#include <glm/glm.hpp>

namespace ember {

struct Motion {
    glm::dvec3 position{0};
    glm::dvec3 velocity{0};
};

/// The exact solution of v′ = a − k·v over a span of time, for any acceleration `a`. It is stable
/// however strong the drag `k` and however long the span.
struct Flight {
    Flight(double dragPerSecond, double seconds);

    Motion advance(const Motion& from, const glm::dvec3& acceleration) const {
        return {from.position + from.velocity * reach + acceleration * fall,
                from.velocity * decay + acceleration * reach};
    }

    double decay; ///< The share of the velocity that is left.
    double reach; ///< Distance per unit of velocity, and velocity per unit of acceleration.
    double fall;  ///< Distance per unit of acceleration.
};

} // namespace ember
