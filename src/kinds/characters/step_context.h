#pragma once

#include "ai/agent_collider.h"
#include "ai/scene_references.h"
#include "core/random.h"
#include "kinds/characters/pose_evaluator.h"

namespace ember::characters {

/// The objects and events that a character's state machine and overrides refer to.
ai::SceneReferences sceneReferencesOf(const model::Document& document, const Character& character);

/// The read-only data that all of a character's actors share during one step.
struct StepContext {
    explicit StepContext(const sim::Step& currentStep);
    StepContext(const StepContext&) = delete;
    StepContext& operator=(const StepContext&) = delete;

    sim::Pose poseOf(const Actor& actor) const { return actor.poseDelta().appliedTo(anchor); }
    glm::dvec3 headingOf(const Actor& actor) const;
    agents::Viewpoint eyeOf(const Actor& actor) const;
    ai::Target asTarget(const Actor& actor) const { return {actor.body, &step.object}; }

    /// Measured from the nearest point on the actor's vertical axis, between feet and head.
    double distanceTo(const Actor& actor, const glm::dvec3& point) const;

    /// The nearest match for the action's target or tag, or else what the actor last perceived.
    std::optional<ai::Target> targetOf(const ai::StateMachine::Action& action,
                                       const Actor& actor) const;

    /// Records when the event was first sent and fires its emitter triggers. Other actors do not
    /// receive it.
    void dispatchLocalEvent(const rigs::ClipEvent& event, Actor& actor,
                            std::vector<sim::Event>& raised) const;
    void fireEmitter(const Character::EmitterTrigger& trigger, const std::string& joint,
                     const Actor& actor, std::vector<sim::Event>& raised) const;

    const sim::Step& step;
    const Character character;
    const CharacterModel model;
    const AnimationMixer mixer;
    const PoseEvaluator poseEvaluator;
    const sim::Pose anchor;
    const double height; ///< In world space.
    const KeyedRandom random;
    const ai::SceneReferences references;
    const ai::TargetLookup targetLookup;
    const ai::Perception perception;
};

} // namespace ember::characters
