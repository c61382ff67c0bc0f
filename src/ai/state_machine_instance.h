#pragma once

#include "ai/navigator.h"
#include "ai/scene_references.h"
#include "sim/state.h"

namespace ember::ai {

/// The object that made a condition hold, and its world position at that time.
struct PerceivedObject {
    model::ObjectId owner;
    glm::dvec3 position{0};
};

/// A movement action in progress, such as walking to a target or patrolling a path.
struct MoveTask {
    StateMachine::Action action;
    int state = -1; ///< The state that started the task.
    PathProgress navigation{};
    std::optional<double> patrolDistance{}; ///< Metres patrolled, counting both directions.
    bool hasArrived = false;
};

/// One agent's runtime state in its state machine.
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
    std::vector<MoveTask> moveTasks; ///< Started by states. Only the last is active.

    std::string haltReason; ///< Why the machine has stopped for good. Empty while it runs.
    std::optional<sim::ScriptFailure> scriptFailure;
};

/// The nearest match to `position` for the action's target or tag, or else what the agent last
/// perceived.
std::optional<Target> findActionTarget(const StateMachine::Action& action,
                                       const StateMachineInstance& instance,
                                       const glm::vec3& position, const TargetLookup& lookup,
                                       const model::Document& document);

} // namespace ember::ai
