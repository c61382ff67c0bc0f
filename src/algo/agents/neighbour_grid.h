#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace ember::agents {

/// The state of a moving agent that other agents can perceive.
struct AgentState {
    std::uint64_t id = 0;
    glm::vec3 position{0};
    glm::vec3 velocity{0};
    float radius = 0;
};

/// How far an agent sees, and the cosine of the largest angle from its heading.
struct PerceptionRange {
    float distance = 1;
    float minCosine = -1;

    bool operator==(const PerceptionRange&) const = default;
};

/// Sums over an agent's neighbours for separation, alignment and cohesion. Each of the three sums
/// has its own `PerceptionRange`.
struct NeighbourSums {
    /// Points away from each neighbour with magnitude 1/d − d, where d is the distance as a
    /// fraction of the range. It is unbounded as d nears 0, and zero at the edge of the range.
    glm::vec3 separation{0};
    glm::vec3 velocitySum{0};
    glm::vec3 offsetSum{0};
    glm::vec3 counts{0}; ///< The number of neighbours in each of the three sums, in order.
    /// The number of agents exactly at the query point, including the querying agent. They are left
    /// out of every sum.
    float coincidentCount = 0;
};

/// A uniform grid that finds all agents' neighbours in O(n). Cell coordinates wrap, so a distant
/// straggler costs nothing. Cells are thin along X, so that a query can trim each row to the part
/// within its radius.
class NeighbourGrid {
public:
    /// No query may use a range longer than `maxRadius`.
    NeighbourGrid(std::span<const AgentState> agents, float maxRadius);

    /// The agents' indices, sorted by cell. Querying in this order gives the best cache locality.
    const std::vector<std::uint32_t>& order() const { return order_; }

    /// Sums the neighbours of `point`. `heading` is a unit vector. The result is bit-identical on
    /// every machine.
    NeighbourSums query(const glm::vec3& point, const glm::vec3& heading,
                        const std::array<PerceptionRange, 3>& ranges) const;

private:
    /// The point in units of cells, offset so that it is never negative.
    glm::dvec3 gridPositionOf(const glm::vec3& point) const;
    std::uint32_t cellIndexOf(const glm::uvec3& cell) const;

    glm::dvec3 cellsPerMetre_;
    glm::uvec3 gridSize_; ///< Cells along each axis, as powers of two.
    std::vector<std::uint32_t> cellStarts_;
    std::vector<std::uint32_t> order_;
    std::array<std::vector<float>, 3> positions_;
    std::array<std::vector<float>, 3> velocities_;
};

} // namespace ember::agents
