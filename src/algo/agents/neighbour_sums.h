#pragma once

#include "algo/agents/neighbour_grid.h"

namespace ember::agents {

/// Every machine accumulates in this many lanes, whatever its SIMD width, so that the sums are
/// bit-identical everywhere.
constexpr std::size_t neighbourLanes = 8;

/// The index ranges of a grid's arrays that may hold neighbours. No range is empty, and the arrays
/// are padded so that a range can be read up to a whole number of lanes.
struct NeighbourCandidates {
    const std::array<std::vector<float>, 3>& positions;
    const std::array<std::vector<float>, 3>& velocities;
    std::span<const std::array<std::uint32_t, 2>> indexRanges;
};

NeighbourSums sumNeighbours(const NeighbourCandidates& candidates, const glm::vec3& point,
                            const glm::vec3& heading, const std::array<PerceptionRange, 3>& ranges);

} // namespace ember::agents
