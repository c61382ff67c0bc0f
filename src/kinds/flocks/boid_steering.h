#pragma once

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

    static constexpr std::size_t batchSize = 32;

    /// Agent indices in the order that uses the cache best.
    const std::vector<std::uint32_t>& order() const { return grid_.order(); }

    /// Advances a batch of up to `batchSize` agents. Their new positions and velocities go to
    /// `moved`, and their private state is updated in `agents`. `upcoming` lists the agents that
    /// come next, which are only prefetched.
    void advance(std::span<const std::uint32_t> batch, std::span<const std::uint32_t> upcoming,
                 AgentArrays& agents, std::span<agents::AgentState> moved) const;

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

    /// The forces of the three boid rules, before weighting.
    struct FlockingForces {
        glm::dvec3 separation;
        glm::dvec3 alignment;
        glm::dvec3 cohesion;
    };

    Boid makeBoid(std::size_t index, AgentRef agent) const;

    /// Fills `seen`, points `self.seen` at it and turns the agent's gaze.
    void sense(Boid& self, ai::Percepts& seen) const;
    FlockingForces computeFlockingForces(const Boid& self,
                                         const agents::NeighbourSums& neighbours) const;
    glm::dvec3 combineForces(const Boid& self, const FlockingForces& flocking,
                             const ForceObserver& observer = {}) const;
    glm::dvec3 integrateVelocity(const Boid& self, const glm::dvec3& steering) const;
    dynamics::KinematicState swim(const Boid& self, const glm::dvec3& steering,
                                  agents::FishBody& fishBody) const;
    dynamics::KinematicState moveWithCollisions(const Boid& self, const glm::dvec3& desired) const;
    void updateAnimation(const Boid& self, const glm::dvec3& desired,
                         const dynamics::KinematicState& motion, AgentAnimation& animation) const;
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
    glm::dvec2 maxTurn_; ///< Cosine and sine.
    glm::dvec2 maxClimb_;
};

} // namespace ember::flocks
