#pragma once

#include "kinds/flocks/steering_behaviours.h"

namespace ember::flocks {

/// Carries out the movement actions of a flock's state machine. It is thread-safe.
class StateSteering {
public:
    /// The step must have a machine.
    explicit StateSteering(const FlockStep& flockStep);

    /// Whether the flock's own rules and behaviours still steer an agent that has this movement.
    static bool keepsFlocking(const ai::StateMachine::Action& action);

    /// Gives an agent the speed of its movement, and the freedom that landing and taking off need.
    static void applyLimits(const ai::StateMachine::Action& action, Boid& self);

    glm::dvec3 steer(const Boid& self, ai::MoveTask& task) const;

private:
    glm::dvec3 steerByTarget(const Boid& self, const ai::StateMachine::Action& action) const;
    std::optional<ai::Target> targetOf(const Boid& self,
                                       const ai::StateMachine::Action& action) const;

    const FlockStep& flockStep_;
    SteeringFunction wander_;
    std::map<model::ObjectId, SteeringFunction> pathFollowers_;
};

} // namespace ember::flocks
