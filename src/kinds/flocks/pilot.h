#pragma once

#include "algo/agents/swimmer.h"
#include "kinds/flocks/minds.h"

namespace ember {

/// The state that orients and animates an agent's mesh. Other agents do not see it.
struct Bearing {
    glm::vec3 facing{0, 0, -1}; ///< Follows the velocity as the agent moves.
    float lean = 0;             ///< Tangent of the bank angle to the right.
    double travelled = 0;
    Ticks birth = 0;
};

/// Refers to the private state of one agent. Each pointer is null if the agent has no such state.
struct Agent {
    Bearing& bearing;
    Mind* mind;
    Swimmer* swimmer;
};

/// The private state of all of a flock's agents, as parallel arrays.
struct Agents {
    std::vector<Bearing> bearings;
    std::vector<Mind> minds;       ///< One per agent, or empty.
    std::vector<Swimmer> swimmers; ///< One per hero fish; heroes come first.

    Agent operator[](std::size_t index) {
        return {bearings[index], minds.empty() ? nullptr : &minds[index],
                index < swimmers.size() ? &swimmers[index] : nullptr};
    }
};

/// Steers and moves a flock's agents through one step. It combines the three boid rules
/// (separation, alignment and cohesion) with the stack from `steering_behaviours.h`. An agent reads
/// only the previous step's state of the others, so agents can be updated in any order, on any
/// thread.
class Pilot {
public:
    explicit Pilot(const Situation& situation);

    static constexpr std::size_t squadSize = 32;

    /// Agent indices in the order that uses the cache best.
    const std::vector<std::uint32_t>& order() const { return grid_.order(); }

    /// Advances a batch of up to `batchSize` agents. Their new positions and velocities go to
    /// `moved`, and their private state is updated in `agents`. `upcoming` lists the agents that
    /// come next, which are only prefetched.
    void advance(std::span<const std::uint32_t> squad, std::span<const std::uint32_t> later,
                 Agents& agents, std::span<Body> moved) const;

    /// Draws the neighbours and forces that `advance` would use. It modifies the agent, so pass a
    /// copy.
    void explain(std::size_t index, Agent agent, Insight& insight) const;

private:
    /// Receives the name and value of each weighted steering force.
    using Witness = std::function<void(std::string_view, const glm::dvec3&)>;

    struct Layer {
        Urge urge;
        double weight;
        std::string name;
    };

    /// The forces of the three boid rules, before weighting.
    struct FlockingUrges {
        glm::dvec3 separation;
        glm::dvec3 alignment;
        glm::dvec3 cohesion;
    };

    Decider deciderFor(std::size_t index, Agent agent) const;

    /// Fills `seen`, points `self.seen` at it and turns the agent's gaze.
    void sense(Decider& self, Percepts& seen) const;
    FlockingUrges urgesAmong(const Decider& self, const Neighbourhood& near) const;
    glm::dvec3 decide(const Decider& self, const FlockingUrges& flocking,
                      const Witness& witness = {}) const;
    glm::dvec3 velocityAfter(const Decider& self, const glm::dvec3& urge) const;
    Motion swim(const Decider& self, const glm::dvec3& urge, Swimmer& swimmer) const;
    Motion travel(const Decider& self, const glm::dvec3& wanted) const;
    void bear(const Decider& self, const glm::dvec3& wanted, const Motion& motion,
              Bearing& bearing) const;
    glm::dvec3 withinClimb(const glm::dvec3& course) const;
    const Situation& situation_;
    const Flock& flock_;
    KeyedRandom traits_;
    double seconds_;
    std::array<Sight, 3> sights_;
    NeighbourGrid grid_;
    std::optional<Perception> perception_;
    std::optional<Drives> drives_;
    std::vector<Layer> stack_;
    glm::dvec2 sharpestTurn_; ///< Cosine and sine.
    glm::dvec2 steepestClimb_;
};

} // namespace ember
