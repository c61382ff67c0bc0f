#pragma once

#include "algo/agents/agent_batch.h"
#include "core/buffer.h"

#include <glm/glm.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <mutex>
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

    /// The longest range that was used. In a crowd it is shorter than those asked for.
    float rangeLimit = HUGE_VALF;
};

/// The same for a batch of agents.
struct NeighbourSumColumns {
    Vec3Column separation;
    Vec3Column velocitySum;
    Vec3Column offsetSum;
    Vec3Column counts;
    FloatColumn coincidentCount;

    void set(std::size_t i, const NeighbourSums& sums);
    NeighbourSums get(std::size_t i) const;
};

/// A uniform grid that finds all agents' neighbours in O(n). Cell coordinates wrap, so a distant
/// agent costs nothing. Cells are thin along X, so that a query can trim each row to the part
/// within its radius.
///
/// A query's cost is bounded. Where it would have to look at more than `maxCandidates` agents, its
/// ranges are halved until it does not, so an agent in a crowd sees only its nearest neighbours.
class NeighbourGrid {
public:
    static constexpr std::uint32_t maxCandidates = 1024;

    /// No query may use a range longer than `maxRadius`. `agents` must outlive the grid.
    NeighbourGrid(std::span<const AgentState> agents, float maxRadius, int halvingsLeft = 6);

    /// The agents' indices, sorted by cell. Querying in this order gives the best cache locality.
    const std::vector<std::uint32_t>& order() const { return order_; }

    /// Sums the neighbours of `point`. `heading` is a unit vector. The result is bit-identical on
    /// every machine.
    NeighbourSums query(const glm::vec3& point, const glm::vec3& heading,
                        const std::array<PerceptionRange, 3>& ranges) const;

    /// The same for a batch of agents, from `first` in `order()`. The terms are added in another
    /// order, so the last bits can differ from those of single queries.
    void queryBatch(std::size_t first, std::size_t batchCount, const Vec3Column& headings,
                    const std::array<PerceptionRange, 3>& ranges, NeighbourSumColumns& sums) const;

private:
    class CandidateRanges;

    /// The candidates of a run of up to `agentLanes` agents that are in one row of cells.
    CandidateRanges candidatesOfGroup(std::size_t first, std::size_t count) const;

    /// The point in units of cells, offset so that it is never negative.
    glm::dvec3 gridPositionOf(const glm::vec3& point) const;
    double gridCoordinateOf(float coordinate, int axis) const;
    std::uint32_t cellIndexOf(const glm::uvec3& cell) const;

    /// The grid for half the radius, which is built when it is first needed.
    const NeighbourGrid& finer() const;

    std::span<const AgentState> agents_;
    float maxRadius_;
    int halvingsLeft_;
    mutable std::once_flag finerIsBuilt_;
    mutable std::unique_ptr<NeighbourGrid> finer_;
    glm::dvec3 cellsPerMetre_;
    glm::uvec3 gridSize_; ///< Cells along each axis, as powers of two.
    std::vector<std::uint32_t> cellStarts_;
    std::vector<std::uint32_t> order_;

    std::array<Buffer<float>, 3> positions_;
    std::array<Buffer<float>, 3> velocities_;
};

} // namespace ember::agents
