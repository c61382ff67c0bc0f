#pragma once

#include <glm/glm.hpp>

#include <algorithm>

namespace ember::dynamics {

/// The position and velocity of a point.
struct KinematicState {
    glm::dvec3 position{0};
    glm::dvec3 velocity{0};
};

/// The exact solution of v′ = a − k·v over a span of time, for any acceleration `a`. It is stable
/// however strong the drag `k` and however long the span.
struct BallisticStep {
    BallisticStep(double dragPerSecond, double seconds);

    /// `fromSeries` is a branchless series expansion, valid while drag × seconds is below
    /// `maxSeriesLoss`. In that range the closed form is slow and suffers from cancellation.
    static constexpr double maxSeriesLoss = 0.05;
    static BallisticStep fromSeries(double dragPerSecond, double seconds) {
        const double loss = dragPerSecond * seconds;
        const double squared = loss * loss;
        const double low = (1.0 / 2 - loss * (1.0 / 6)) + squared * (1.0 / 24 - loss * (1.0 / 120));
        const double high = (1.0 / 720 - loss * (1.0 / 5040)) + squared * (1.0 / 40'320);
        BallisticStep step;
        step.accelerationFactor = seconds * seconds * (low + squared * squared * high);
        step.velocityFactor = seconds - dragPerSecond * step.accelerationFactor;
        step.velocityDecay = 1 - dragPerSecond * step.velocityFactor;
        return step;
    }

    KinematicState advance(const KinematicState& from, const glm::dvec3& acceleration) const {
        return {from.position + from.velocity * velocityFactor + acceleration * accelerationFactor,
                from.velocity * velocityDecay + acceleration * velocityFactor};
    }

    double velocityDecay; ///< The fraction of the velocity that remains.
    double
        velocityFactor; ///< Distance per unit of velocity, and velocity per unit of acceleration.
    double accelerationFactor; ///< Distance per unit of acceleration.

private:
    BallisticStep() = default;
};

/// The same in single precision, with a polynomial in place of the exponential and no branch.
struct FloatBallisticStep {
    FloatBallisticStep(float dragPerSecond, float seconds) {
        // Past this much drag in one step, a body is at its terminal velocity to well within
        // rounding.
        constexpr float maxLoss = 1e6F;
        const float z = std::min(dragPerSecond * seconds, maxLoss);
        const float rising = 1 + z * (1.F / 2 + z * (1.F / 6 + z * (1.F / 24 + z * (1.F / 120))));
        const float falling =
            1.F / 2 + z * (1.F / 3 + z * (1.F / 8 + z * (1.F / 30 + z * (1.F / 120))));
        velocityDecay = 1 / (1 + z * rising);
        velocityFactor = seconds * (rising * velocityDecay);
        accelerationFactor = seconds * seconds * (falling * velocityDecay);
    }

    float velocityDecay;
    float velocityFactor;
    float accelerationFactor;
};

} // namespace ember::dynamics
