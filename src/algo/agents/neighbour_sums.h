#pragma once

#include "algo/agents/neighbour_grid.h"

namespace ember {

/// Sums are kept in so many lanes on every machine, so they have the same bits on all.
constexpr std::size_t neighbourLanes = 8;

/// Stretches of a grid's arrays. None is empty, and each may be read up to a whole number of lanes.
struct Candidates {
    const std::array<std::vector<float>, 3>& positions;
    const std::array<std::vector<float>, 3>& velocities;
    std::span<const std::array<std::uint32_t, 2>> stretches;
};

Neighbourhood sumNeighbours(const Candidates& candidates, const glm::vec3& point,
                            const glm::vec3& heading, const std::array<Sight, 3>& sights);

} // namespace ember
