#pragma once

#include "kinds/flocks/conducts.h"

namespace ember {

/// How an agent carries itself, which others do not see.
struct Bearing {
    glm::vec3 facing{0, 0, -1}; ///< It follows the velocity, but only as the agent moves.
    float lean = 0;             ///< The tangent of its bank to the right.
    double travelled = 0;
    Ticks birth = 0;
};

/// Steers and moves a flock's agents through one step. Each is a function of the crowd as it was,
/// so they can be taken in any order, on any thread.
class Pilot {
public:
    explicit Pilot(const Situation& situation);

    /// The best order to take them in.
    const std::vector<std::uint32_t>& order() const { return grid_.order(); }

    /// Gives the agent's new body, and updates its bearing.
    Body advance(std::size_t index, Bearing& bearing) const;

private:
    Decider deciderFor(std::size_t index, const Bearing& bearing) const;
    glm::dvec3 decide(const Decider& self) const;
    glm::dvec3 velocityAfter(const Decider& self, const glm::dvec3& urge) const;
    const Situation& situation_;
    const Flock& flock_;
    KeyedRandom traits_;
    double seconds_;
    std::array<Sight, 3> sights_;
    NeighbourGrid grid_;
    std::vector<std::pair<Urge, double>> stack_; ///< With their weights.
    glm::dvec2 sharpestTurn_;                    ///< Cosine and sine.
    glm::dvec2 steepestClimb_;
};

} // namespace ember
