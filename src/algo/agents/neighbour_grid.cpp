#include "algo/agents/neighbour_grid.h"

#include "algo/agents/neighbour_sums.h"
#include "core/parallel.h"
#include "core/prefetch.h"

#include <algorithm>
#include <numeric>

namespace ember::agents {
namespace {

/// Cells per query radius on each axis. The minimum grid size is at least the span of one query, so
/// a query never wraps round to the same cell twice.
constexpr glm::dvec3 cellsPerRadius(4, 1, 1);
constexpr glm::uvec3 minNeighbourGridSize(16, 4, 4);

constexpr std::size_t maxCellsPerAgent = 8;
constexpr double maxGridCoordinate = 1e9;
constexpr std::size_t gridBuildGrain = 4096;
constexpr std::size_t gatherPrefetchDistance = 24;

} // namespace

NeighbourGrid::NeighbourGrid(std::span<const AgentState> agents, float maxRadius)
    : cellsPerMetre_(cellsPerRadius / (1.0001 * maxRadius)), gridSize_(minNeighbourGridSize),
      order_(agents.size()) {
    glm::vec3 low = agents.empty() ? glm::vec3(0) : agents[0].position;
    glm::vec3 high = low;
    for (const AgentState& agent : agents) {
        low = glm::min(low, agent.position);
        high = glm::max(high, agent.position);
    }

    // Double the shortest side that does not yet cover the agents, until the cell limit is reached.
    const glm::dvec3 spans = gridPositionOf(high) - gridPositionOf(low) + 1.0;
    const auto cellCount = [this] { return std::size_t{gridSize_.x} * gridSize_.y * gridSize_.z; };
    while (2 * cellCount() <= maxCellsPerAgent * agents.size()) {
        const glm::dvec3 lengths = glm::dvec3(gridSize_) / cellsPerRadius;
        int shortest = -1;
        for (int axis = 0; axis < 3; ++axis) {
            if (gridSize_[axis] < spans[axis] &&
                (shortest < 0 || lengths[axis] < lengths[shortest]))
                shortest = axis;
        }
        if (shortest < 0)
            break;
        gridSize_[shortest] *= 2;
    }

    std::vector<std::uint32_t> cells(agents.size());
    forEachChunk(agents.size(), gridBuildGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            cells[i] = cellIndexOf(gridPositionOf(agents[i].position));
    });
    cellStarts_.resize(cellCount() + 1);
    for (const std::uint32_t cell : cells)
        ++cellStarts_[cell];
    std::partial_sum(cellStarts_.begin(), cellStarts_.end(), cellStarts_.begin());
    for (std::size_t i = agents.size(); i-- > 0;)
        order_[--cellStarts_[cells[i]]] = static_cast<std::uint32_t>(i);

    for (int axis = 0; axis < 3; ++axis) {
        positions_[axis].resize(agents.size() + 2 * neighbourLanes);
        velocities_[axis].resize(agents.size() + 2 * neighbourLanes);
    }
    forEachChunk(agents.size(), gridBuildGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            prefetch(agents[order_[std::min(i + gatherPrefetchDistance, chunk.end - 1)]]);
            for (int axis = 0; axis < 3; ++axis) {
                positions_[axis][i] = agents[order_[i]].position[axis];
                velocities_[axis][i] = agents[order_[i]].velocity[axis];
            }
        }
    });
}

NeighbourSums NeighbourGrid::query(const glm::vec3& point, const glm::vec3& heading,
                                   const std::array<PerceptionRange, 3>& ranges) const {
    std::array<std::array<std::uint32_t, 2>, 18> indexRanges;
    std::size_t used = 0;
    const auto addCells = [&](std::uint32_t first, std::uint32_t end) {
        indexRanges[used] = {cellStarts_[first], cellStarts_[end]};
        used += cellStarts_[first] < cellStarts_[end] ? 1 : 0;
    };

    const glm::dvec3 gridPosition = gridPositionOf(point);
    const glm::uvec3 cell = gridPosition;
    const glm::vec3 within = gridPosition - glm::dvec3(cell);
    const std::array<float, 4> gapsY{within.y, 0, 1 - within.y, 1}; // Four fill a register.
    const std::array<float, 3> gapsZ{within.z, 0, 1 - within.z};
    constexpr auto radiusCellsX = static_cast<std::int32_t>(cellsPerRadius.x);
    for (std::uint32_t z = 0; z < 3; ++z) {
        // The chord that the query sphere cuts from each row. It is measured in cells, starting
        // `radiusCellsX` cells before the query's cell.
        std::array<std::int32_t, 4> from;
        std::array<std::int32_t, 4> length;
#pragma GCC unroll 1
        for (std::size_t y = 0; y < gapsY.size(); ++y) {
            const float left = 1 - gapsY[y] * gapsY[y] - gapsZ[z] * gapsZ[z];
            const float half = radiusCellsX * std::sqrt(left > 0 ? left : 0);
            from[y] = static_cast<std::int32_t>(radiusCellsX + within.x - half);
            const auto to = static_cast<std::int32_t>(radiusCellsX + within.x + half) + 1;
            length[y] = left > 0 ? to - from[y] : 0;
        }
        for (std::uint32_t y = 0; y < 3; ++y) {
            const std::uint32_t row = cellIndexOf({0, cell.y + y - 1, cell.z + z - 1});
            const std::uint32_t first = (cell.x - radiusCellsX + from[y]) & (gridSize_.x - 1);
            const std::uint32_t end = first + length[y];
            addCells(row + first, row + std::min(end, gridSize_.x));
            if (end > gridSize_.x)
                addCells(row, row + end - gridSize_.x);
        }
    }
    return sumNeighbours({positions_, velocities_, std::span(indexRanges).first(used)}, point,
                         heading, ranges);
}

[[gnu::always_inline]] inline glm::dvec3
NeighbourGrid::gridPositionOf(const glm::vec3& point) const {
    const auto along = [&](int axis) {
        return std::clamp(point[axis] * cellsPerMetre_[axis], -maxGridCoordinate,
                          maxGridCoordinate) +
               0x1p30;
    };
    return {along(0), along(1), along(2)};
}

std::uint32_t NeighbourGrid::cellIndexOf(const glm::uvec3& cell) const {
    const glm::uvec3 wrapped = cell & (gridSize_ - 1U);
    return wrapped.x + gridSize_.x * (wrapped.y + gridSize_.y * wrapped.z);
}

} // namespace ember::agents
