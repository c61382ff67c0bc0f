#pragma once

#include "ai/agent_collider.h"
#include "ai/perception.h"
#include "kinds/flocks/flock.h"
#include "kinds/flocks/flock_machine.h"

namespace ember::flocks {

/// What an agent remembers between steps. Only flocks that sense or navigate store it.
struct AgentMemory {
    ai::Attention attention;
    agents::FishMind instinct;
    glm::vec3 predatorPosition{0};       ///< Where a predator was last seen.
    std::vector<ai::PathProgress> paths; ///< Indexed like `Flock::behaviours`.
};

/// One agent, as the steering behaviours see it during a step.
struct Boid : agents::SteeringAgent {
    std::uint64_t id = 0;
    std::size_t index = 0; ///< Index into the flock's agents.
    AgentMemory* memory = nullptr;
    const ai::Percepts* seen = nullptr; ///< Null unless the flock perceives.
    AgentActivity* activity = nullptr;  ///< Null unless the flock has a state machine.
    double strength = 1;                ///< Its share of the flock's speed and force.
    bool climbsFreely = false;
};

/// Computes one behaviour's steering force for any agent. It may be called from any thread.
using SteeringFunction = std::function<glm::dvec3(const Boid&)>;

/// The inputs that all of a flock's agents share during one step.
struct FlockStep {
    const sim::Step& step;
    const Flock& flock;
    const std::vector<agents::AgentState>& crowd;
    const ai::AgentCollider& collider;
    const FlockMachine* machine; ///< Null if the flock has none.
};

/// Precomputes what a behaviour needs for this step. `stackIndex` is its index in
/// `Flock::behaviours`. The result is empty if the behaviour has no usable target.
SteeringFunction makeSteeringFunction(const SteeringBehaviour& behaviour,
                                      const FlockStep& flockStep, std::size_t stackIndex);

/// Seeks the flock's goal, whether or not the agent can sense it.
SteeringFunction steerToGoal(const FlockStep& flockStep);

} // namespace ember::flocks
