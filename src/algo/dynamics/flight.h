#pragma once

#include <glm/glm.hpp>

namespace ember {

/// The position and velocity of a point.
struct Motion {
    glm::dvec3 position{0};
    glm::dvec3 velocity{0};
};

/// The exact solution of v′ = a − k·v over a span of time, for any acceleration `a`. It is stable
/// however strong the drag `k` and however long the span.
struct Flight {
    Flight(double dragPerSecond, double seconds);

    /// `fromSeries` is a branchless series expansion, valid while drag × seconds is below
    /// `maxSeriesLoss`. In that range the closed form is slow and suffers from cancellation.
    static constexpr double briefLoss = 0.05;
    static Flight brief(double dragPerSecond, double seconds) {
        const double loss = dragPerSecond * seconds;
        const double squared = loss * loss;
        const double low = (1.0 / 2 - loss * (1.0 / 6)) + squared * (1.0 / 24 - loss * (1.0 / 120));
        const double high = (1.0 / 720 - loss * (1.0 / 5040)) + squared * (1.0 / 40'320);
        Flight flight;
        flight.fall = seconds * seconds * (low + squared * squared * high);
        flight.reach = seconds - dragPerSecond * flight.fall;
        flight.decay = 1 - dragPerSecond * flight.reach;
        return flight;
    }

    Motion advance(const Motion& from, const glm::dvec3& acceleration) const {
        return {from.position + from.velocity * reach + acceleration * fall,
                from.velocity * decay + acceleration * reach};
    }

    double decay; ///< The fraction of the velocity that remains.
    double reach; ///< Distance per unit of velocity, and velocity per unit of acceleration.
    double fall;  ///< Distance per unit of acceleration.

private:
    Flight() = default;
};

} // namespace ember
