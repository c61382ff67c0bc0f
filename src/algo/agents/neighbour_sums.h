#pragma once

#include "algo/agents/neighbour_grid.h"

namespace ember::agents {

/// The index ranges of a grid's arrays that may hold neighbours. No range is empty, and the arrays
/// are padded so that a range can be read up to a whole number of lanes.
struct NeighbourCandidates {
    const std::array<Buffer<float>, 3>& positions;
    const std::array<Buffer<float>, 3>& velocities;
    std::span<const std::array<std::uint32_t, 2>> indexRanges;
};

/// Every machine accumulates in `agentLanes` lanes, whatever its SIMD width, so that the sums are
/// bit-identical everywhere.
NeighbourSums sumNeighbours(const NeighbourCandidates& candidates, const glm::vec3& point,
                            const glm::vec3& heading, const std::array<PerceptionRange, 3>& ranges);

/// Up to `agentLanes` agents that are next to one another in the grid and in their batch.
struct AgentGroup {
    std::size_t firstInGrid;
    std::size_t firstInBatch;
    std::size_t count;
};

/// This may overwrite the sums that follow the group's.
void sumNeighboursOfGroup(const NeighbourCandidates& candidates, const AgentGroup& group,
                          const Vec3Column& headings, const std::array<PerceptionRange, 3>& ranges,
                          NeighbourSumColumns& sums);

} // namespace ember::agents
