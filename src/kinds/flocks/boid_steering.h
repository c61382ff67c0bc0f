#pragma once

#include "algo/agents/boid_rules.h"
#include "algo/agents/fish_body.h"
#include "kinds/flocks/instinct_steering.h"
#include "kinds/flocks/state_steering.h"

namespace ember::flocks {

/// The state that orients and animates an agent's mesh. Other agents do not see it.
struct AgentAnimation {
    glm::vec3 facing{0, 0, -1}; ///< Follows the velocity as the agent moves.
    float bank = 0;             ///< Tangent of the bank angle to the right.
    double distanceTravelled = 0;
    Ticks spawnTime = 0;
};

/// Refers to the private state of one agent. Each pointer is null if the agent has no such state.
struct AgentRef {
    AgentAnimation& animation;
    AgentMemory* memory;
    agents::FishBody* fishBody;
    AgentActivity* activity;
};

/// The private state of all of a flock's agents, as parallel arrays.
struct AgentArrays {
    std::vector<AgentAnimation> animations;
    std::vector<AgentMemory> memories;        ///< One per agent, or empty.
    std::vector<agents::FishBody> fishBodies; ///< One per hero fish; heroes come first.
    std::vector<AgentActivity> activities;    ///< One per agent, or empty.

    AgentRef operator[](std::size_t index) {
        return {animations[index], memories.empty() ? nullptr : &memories[index],
                index < fishBodies.size() ? &fishBodies[index] : nullptr,
                activities.empty() ? nullptr : &activities[index]};
    }
};

/// Steers and moves a flock's agents through one step. It combines the three boid rules
/// (separation, alignment and cohesion) with the stack from `steering_behaviours.h`. An agent reads
/// only the previous step's state of the others, so agents can be updated in any order, on any
/// thread.
class SteeringIntegrator {
public:
    explicit SteeringIntegrator(const FlockStep& flockStep);

    /// Agent indices in the order that uses the cache best.
    const std::vector<std::uint32_t>& order() const { return grid_.order(); }

    /// Advances `count` agents, from `first` in `order()`. Their new positions and
    /// velocities go to `moved`, and their private state is updated in `agents`.
    void advance(std::size_t first, std::size_t count, AgentArrays& agents,
                 std::span<agents::AgentState> moved) const;

    /// Draws the neighbours and forces that `advance` would use. It modifies the agent, so pass a
    /// copy.
    void addOverlay(std::size_t index, AgentRef agent, sim::DebugOverlay& overlay) const;

private:
    /// Receives the name and value of each weighted steering force.
    using ForceObserver = std::function<void(std::string_view, const glm::dvec3&)>;

    struct WeightedBehaviour {
        SteeringFunction steering;
        double weight;
        std::string name;
        std::optional<int> state{}; ///< The state that it is limited to.
    };

    /// The agents that are being advanced together.
    struct Batch {
        std::span<const std::uint32_t> indices;
        agents::BoidBatch columns;
        std::array<Boid, agents::agentBatchSize> boids;
        std::array<ai::Percepts, agents::agentBatchSize> seen;
    };

    void advanceBatch(std::size_t first, Batch& batch, AgentArrays& agents,
                      std::span<agents::AgentState> moved) const;

    /// Sets every field of `self`. Returning a `Boid` would add a copy that stalls the processor.
    void loadBoid(std::size_t index, AgentRef agent, const glm::dvec3& heading, Boid& self) const;

    /// Copies the limits of `self` to entry `i`.
    void setLimits(const Boid& self, std::size_t i, agents::BoidBatch& columns) const;

    /// Fills `seen`, points `self.seen` at it and turns the agent's gaze.
    void sense(Boid& self, ai::Percepts& seen) const;

    /// Pushes agents that are in exactly the same place apart, in random directions.
    void separateIfCoincident(const Boid& self, std::size_t i,
                              agents::NeighbourSumColumns& neighbours) const;
    glm::dvec3 combineForces(const Boid& self, std::size_t i, const agents::BoidBatch& columns,
                             const ForceObserver& observer = {}) const;
    dynamics::KinematicState swim(const Boid& self, const glm::dvec3& steering,
                                  agents::FishBody& fishBody) const;
    dynamics::KinematicState moveWithCollisions(const Boid& self, const glm::dvec3& desired) const;

    double speedLimitOf(const Boid& self) const;
    glm::dvec3 clampClimb(const glm::dvec3& direction) const;
    const FlockStep& flockStep_;
    const Flock& flock_;
    KeyedRandom random_;
    double seconds_;
    std::array<agents::PerceptionRange, 3> ranges_;
    agents::NeighbourGrid grid_;
    std::optional<ai::Perception> perception_;
    std::optional<InstinctSteering> instincts_;
    std::optional<StateSteering> stateSteering_;
    std::vector<WeightedBehaviour> stack_;
    agents::BoidSettings settings_;
};

} // namespace ember::flocks
