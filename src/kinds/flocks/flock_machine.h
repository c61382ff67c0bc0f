#pragma once

#include "ai/machine_agent.h"
#include "kinds/flocks/agent_activity.h"
#include "kinds/flocks/flock.h"

namespace ember::flocks {

/// What the flock's state machine refers to. It is empty if the flock has none.
ai::SceneReferences machineReferencesOf(const model::Document& document, const Flock& flock);

/// Runs a flock's state machine for one step. An agent reads only the scene's previous state, so
/// agents can be updated on any thread.
class FlockMachine {
public:
    FlockMachine(const sim::Step& step, const Flock& flock, const model::Object& machineObject);
    FlockMachine(const FlockMachine&) = delete;
    FlockMachine& operator=(const FlockMachine&) = delete;

    const ai::MachineContext& context() const { return context_; }

    /// `body` is the agent at the start of the step.
    void update(const agents::AgentState& body, const glm::dvec3& facing, AgentActivity& activity,
                std::vector<sim::Event>& raised) const;

    /// Adds the agent's state and variables.
    void addNotes(const AgentActivity& activity, sim::DebugOverlay& overlay) const;

private:
    ai::StateMachine machine_;
    ai::CompiledStateMachine compiled_;
    ai::SceneReferences references_;
    ai::TargetLookup targetLookup_;
    KeyedRandom random_;
    ai::Perception perception_;
    ai::MachineContext context_;
};

} // namespace ember::flocks
