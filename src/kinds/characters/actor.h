#pragma once

#include "ai/perception.h"
#include "ai/state_machine.h"
#include "kinds/characters/animation_mixer.h"
#include "kinds/characters/foot_ik.h"

namespace ember::characters {

/// The object that made a condition hold, and its world position at that time.
struct PerceivedObject {
    model::ObjectId owner;
    glm::dvec3 position{0};
};

/// A movement action in progress, such as walking to a target or patrolling a path.
struct MoveTask {
    ai::StateMachine::Action action;
    int state = -1; ///< The state that started the task.
    ai::PathProgress navigation{};
    std::optional<double> patrolDistance{}; ///< Metres patrolled, counting both directions.
    bool hasArrived = false;
};

/// One actor's runtime state in its state machine.
struct StateMachineInstance {
    agents::Statechart::Configuration states;
    std::vector<Ticks> entryTimes; ///< When each state was last entered.
    std::vector<double> variables;
    scripting::ScriptVariables scriptVariables;
    /// For each planning state, a hash of the facts that its current plan was made from.
    std::map<int, std::uint64_t> plannedFactHashes;
    std::optional<PerceivedObject> lastPerceived;
    sim::StateHistory history;
    bool isFinished = false;

    std::string haltReason; ///< Why the machine has stopped for good. Empty while it runs.
    std::optional<sim::ScriptFailure> scriptFault;
};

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
    StateMachineInstance stateMachine;
    std::vector<MoveTask> moveTasks;      ///< Started by states. Only the last is active.
    std::optional<MoveTask> overrideTask; ///< From a keyed override. It outranks the states' tasks.
    std::vector<sim::Stimulus> stimuli;   ///< The sounds and events sent in the last step.
    sim::FirstEventTimes firstEventTimes;

    sim::PoseDelta poseDelta() const {
        return {offset, geometry::fromEulerDegrees({0, 360 * yaw, 0})};
    }
    const MoveTask* activeMoveTask() const {
        return overrideTask ? &*overrideTask : moveTasks.empty() ? nullptr : &moveTasks.back();
    }
    MoveTask* activeMoveTask() {
        return overrideTask ? &*overrideTask : moveTasks.empty() ? nullptr : &moveTasks.back();
    }
};

/// What each of an actor's random numbers decides. Reordering these changes every scene.
enum class RandomChannel { Placement, TimeOffset, Variable, Timer, Chance, Choice, Script, Wander };

} // namespace ember::characters
