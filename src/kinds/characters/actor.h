#pragma once

#include "ai/perception.h"
#include "ai/state_machine_instance.h"
#include "kinds/characters/animation_mixer.h"
#include "kinds/characters/foot_ik.h"

namespace ember::characters {

/// The simulation state of one individual: a single character, or one member of a crowd.
/// Its anchor is the pose that the object's keys and parent give it, before any simulated movement.
struct Actor {
    agents::AgentState body; ///< The centre of the body, in world space.
    glm::dvec3 offset{0};    ///< From the anchor to the feet, in world space.
    double yaw = 0;          ///< From the anchor's heading, in full turns.
    glm::dvec3 velocity{0};

    AnimationState animation;
    FootIk footIk;
    ai::Attention attention;
    ai::StateMachineInstance stateMachine;
    std::optional<ai::MoveTask>
        overrideTask;                   ///< From a keyed override. It outranks the states' tasks.
    std::vector<sim::Stimulus> stimuli; ///< The sounds and events sent in the last step.
    sim::FirstEventTimes firstEventTimes;

    sim::PoseDelta poseDelta() const {
        return {offset, geometry::fromEulerDegrees({0, 360 * yaw, 0})};
    }
    const ai::MoveTask* activeMoveTask() const {
        return overrideTask                     ? &*overrideTask
               : stateMachine.moveTasks.empty() ? nullptr
                                                : &stateMachine.moveTasks.back();
    }
    ai::MoveTask* activeMoveTask() {
        return overrideTask                     ? &*overrideTask
               : stateMachine.moveTasks.empty() ? nullptr
                                                : &stateMachine.moveTasks.back();
    }
};

/// What each of an actor's random numbers decides. Its state machine uses the numbers between
/// these, and changing any changes every scene.
enum class RandomChannel { Placement, TimeOffset, Wander = 7 };

} // namespace ember::characters
