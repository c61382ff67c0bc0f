#pragma once

#include "kinds/flocks/steering_behaviours.h"

namespace ember::flocks {

/// The objects that a flock's agents look out for.
ai::TargetObjects perceptionTargetsOf(const model::Document& document, const model::Object& object);

/// The steering that an agent's current intention asks for.
struct InstinctOutput {
    glm::dvec3 force{0};
    double flockingWeight = 1; ///< Scales alignment and cohesion.
};

/// The artificial fish model: turns what agents sense into intentions, and intentions into steering
/// forces.
class InstinctSteering {
public:
    explicit InstinctSteering(const FlockStep& flockStep);

    /// Advances the agent's hunger, fear and libido by `seconds`, and steers by its new intention.
    InstinctOutput update(const Boid& self, double seconds) const;

private:
    const FlockStep& flockStep_;
    ai::TargetObjects food_;
    ai::TargetObjects predators_;
    SteeringFunction wander_;
    SteeringFunction avoid_;
};

} // namespace ember::flocks
