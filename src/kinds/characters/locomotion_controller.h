#pragma once

#include "kinds/characters/step_context.h"

namespace ember::characters {

/// Moves a character's actors over the ground to carry out their move tasks. It is thread-safe.
class LocomotionController {
public:
    explicit LocomotionController(const StepContext& stepContext);

    /// Steers, turns and moves the actor through the step. `rootMotion` is in world space.
    void advance(Actor& actor, const glm::dvec3& rootMotion) const;

    /// Drops the actor onto the surface beneath it.
    void snapToGround(Actor& actor) const;

private:
    /// The movement that a task asks for in this step.
    struct MoveIntent {
        glm::dvec3 steering{0};
        double speed = 0;
        glm::dvec3 facing{0}; ///< Zero to face the direction of travel.
    };

    void applyWalkOverride(Actor& actor) const;
    MoveIntent intentOf(const Actor& actor, ai::MoveTask& task, agents::SteeringAgent self) const;
    MoveIntent walkTo(const Actor& actor, ai::MoveTask& task,
                      const agents::SteeringAgent& self) const;
    MoveIntent patrol(ai::MoveTask& task, const agents::SteeringAgent& self) const;
    glm::dvec3 steer(const Actor& actor, const ai::StateMachine::Action& action,
                     const agents::SteeringAgent& self) const;
    void updateHeading(Actor& actor, const glm::dvec3& towards) const;

    const StepContext& context_;
    const Character& character_;
    double seconds_;
    bool anchorMoves_;  ///< Whether keys, a path, a parent or an attachment move it.
    double anchorRise_; ///< How far the anchor rises during the step.
    ai::AgentCollider collider_;
    ai::Navigator navigator_;
    ai::TargetSet neighbours_;
};

} // namespace ember::characters
