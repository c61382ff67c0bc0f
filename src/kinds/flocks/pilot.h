#pragma once

#include "algo/agents/swimmer.h"
#include "kinds/flocks/minds.h"

namespace ember {

/// How an agent carries itself, which others do not see.
struct Bearing {
    glm::vec3 facing{0, 0, -1}; ///< It follows the velocity, but only as the agent moves.
    float lean = 0;             ///< The tangent of its bank to the right.
    double travelled = 0;
    Ticks birth = 0;
};

/// All that is an agent's own. The last two are null if it has none.
struct Agent {
    Bearing& bearing;
    Mind* mind;
    Swimmer* swimmer;
};

/// The same for all of a flock's agents.
struct Agents {
    std::vector<Bearing> bearings;
    std::vector<Mind> minds;       ///< For all or for none.
    std::vector<Swimmer> swimmers; ///< For the heroes, who come first.

    Agent operator[](std::size_t index) {
        return {bearings[index], minds.empty() ? nullptr : &minds[index],
                index < swimmers.size() ? &swimmers[index] : nullptr};
    }
};

/// Steers and moves a flock's agents through one step. Each is a function of the crowd as it was,
/// so they can be taken in any order, on any thread.
class Pilot {
public:
    explicit Pilot(const Situation& situation);

    static constexpr std::size_t squadSize = 32;

    /// The best order to take them in.
    const std::vector<std::uint32_t>& order() const { return grid_.order(); }

    /// Puts the new bodies of up to `squadSize` agents in `moved`, and updates the rest of them.
    /// `later` are those that come next, which it only fetches into the cache.
    void advance(std::span<const std::uint32_t> squad, std::span<const std::uint32_t> later,
                 Agents& agents, std::span<Body> moved) const;

    /// Tells what `advance` would go by. It too changes the agent, so give it a copy.
    void explain(std::size_t index, Agent agent, Insight& insight) const;

private:
    /// Is told each weighted urge by name.
    using Witness = std::function<void(std::string_view, const glm::dvec3&)>;

    struct Layer {
        Urge urge;
        double weight;
        std::string name;
    };

    /// Before they are weighted.
    struct FlockingUrges {
        glm::dvec3 separation;
        glm::dvec3 alignment;
        glm::dvec3 cohesion;
    };

    Decider deciderFor(std::size_t index, Agent agent) const;

    /// Fills `seen`, points the decider at it and turns its gaze.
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
