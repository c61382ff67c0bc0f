#include "algo/agents/neighbour_grid.h"

#include "algo/agents/neighbour_sums.h"
#include "algo/dynamics/lanes.h"
#include "core/parallel.h"
#include "core/prefetch.h"

#include <algorithm>
#include <numeric>

namespace ember::agents {
namespace {

/// Cells per query radius on each axis. The minimum grid size is at least the span of one query, so
/// a query never wraps round to the same cell twice.
constexpr glm::dvec3 cellsPerRadius(4, 1, 1);
constexpr auto radiusCellsX = static_cast<std::int32_t>(cellsPerRadius.x);
constexpr glm::uvec3 minNeighbourGridSize(16, 4, 4);

constexpr std::size_t maxCellsPerAgent = 8;
constexpr double maxGridCoordinate = 1e9;
constexpr std::size_t gridBuildGrain = 4096;
constexpr std::size_t gatherPrefetchDistance = 24;

/// More than any grid is wide.
constexpr std::int32_t noCell = 1 << 29;

/// The distance in cells from a point in the middle one of three rows to one of them.
float gapToRow(float within, int row) {
    return row == 0 ? within : row == 1 ? 0 : 1 - within;
}

} // namespace

void NeighbourSumColumns::set(std::size_t i, const NeighbourSums& sums) {
    separation.set(i, sums.separation);
    velocitySum.set(i, sums.velocitySum);
    offsetSum.set(i, sums.offsetSum);
    counts.set(i, sums.counts);
    coincidentCount[i] = sums.coincidentCount;
}

NeighbourSums NeighbourSumColumns::get(std::size_t i) const {
    return {separation.get(i), velocitySum.get(i), offsetSum.get(i), counts.get(i),
            coincidentCount[i]};
}

/// The agents in some runs of cells. A run along a row may wrap round, and so make two ranges.
class NeighbourGrid::CandidateRanges {
public:
    void add(const NeighbourGrid& grid, std::uint32_t row, std::uint32_t firstCell,
             std::uint32_t cellCount) {
        const std::uint32_t width = grid.gridSize_.x;
        const std::uint32_t first = firstCell & (width - 1);
        const std::uint32_t end = first + std::min(cellCount, width);
        addRange(grid.cellStarts_[row + first], grid.cellStarts_[row + std::min(end, width)]);
        if (end > width)
            addRange(grid.cellStarts_[row], grid.cellStarts_[row + end - width]);
    }

    /// Shortens the ranges equally, to at most `limit` agents in all.
    void truncate(std::uint32_t limit) {
        for (std::size_t i = 0; agentCount_ > limit && i < used_; ++i)
            ranges_[i][1] =
                std::min(ranges_[i][1], ranges_[i][0] + limit / static_cast<std::uint32_t>(used_));
    }

    std::uint32_t agentCount() const { return agentCount_; }
    NeighbourCandidates in(const NeighbourGrid& grid) const {
        return {grid.positions_, grid.velocities_, std::span(ranges_).first(used_)};
    }

private:
    void addRange(std::uint32_t begin, std::uint32_t end) {
        ranges_[used_] = {begin, end};
        used_ += begin < end ? 1 : 0;
        agentCount_ += end - begin;
    }

    std::array<std::array<std::uint32_t, 2>, 18> ranges_;
    std::size_t used_ = 0;
    std::uint32_t agentCount_ = 0;
};

NeighbourGrid::NeighbourGrid(std::span<const AgentState> agents, float maxRadius, int halvingsLeft)
    : agents_(agents), maxRadius_(maxRadius), halvingsLeft_(halvingsLeft),
      cellsPerMetre_(cellsPerRadius / (1.0001 * maxRadius)), gridSize_(minNeighbourGridSize),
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

    Buffer<std::uint32_t> cells(agents.size());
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
        for (Buffer<float>* array : {&positions_[axis], &velocities_[axis]}) {
            array->resize(agents.size() + 2 * agentLanes);
            std::ranges::fill(std::span(*array).subspan(agents.size()), 0.0F);
        }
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
    CandidateRanges candidates;

    const glm::dvec3 gridPosition = gridPositionOf(point);
    const glm::uvec3 cell = gridPosition;
    const glm::vec3 within = gridPosition - glm::dvec3(cell);
    const std::array<float, 4> gapsY{within.y, 0, 1 - within.y, 1}; // Four fill a register.
    const std::array<float, 3> gapsZ{within.z, 0, 1 - within.z};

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
        for (std::uint32_t y = 0; y < 3; ++y)
            candidates.add(*this, cellIndexOf({0, cell.y + y - 1, cell.z + z - 1}),
                           cell.x - radiusCellsX + from[y], length[y]);
    }
    if (candidates.agentCount() > maxCandidates && halvingsLeft_ > 0) {
        std::array<PerceptionRange, 3> shorter = ranges;
        for (PerceptionRange& range : shorter)
            range.distance = std::min(range.distance, maxRadius_ / 2);
        NeighbourSums sums = finer().query(point, heading, shorter);
        sums.rangeLimit = std::min(sums.rangeLimit, maxRadius_ / 2);
        return sums;
    }

    // No range is short enough for agents that are all but in one place.
    candidates.truncate(maxCandidates);
    return sumNeighbours(candidates.in(*this), point, heading, ranges);
}

void NeighbourGrid::queryBatch(std::size_t first, std::size_t batchCount,
                               const Vec3Column& headings,
                               const std::array<PerceptionRange, 3>& ranges,
                               NeighbourSumColumns& sums) const {
    const auto pointOf = [&](std::size_t i) {
        return glm::vec3(positions_[0][first + i], positions_[1][first + i],
                         positions_[2][first + i]);
    };
    std::size_t rowEnd = 0;
    for (std::size_t done = 0; done < batchCount;) {
        if (done == rowEnd)
            rowEnd =
                cellStarts_[(cellIndexOf(gridPositionOf(pointOf(done))) | (gridSize_.x - 1)) + 1] -
                first;
        const std::size_t count = std::min({agentLanes, rowEnd - done, batchCount - done});
        const CandidateRanges candidates = candidatesOfGroup(first + done, count);

        // A group has an agent in each SIMD lane, and a single query has a candidate in each.
        // Single queries are faster if a few agents have many candidates, and their cost is
        // bounded.
        if (candidates.agentCount() <= maxCandidates / agentLanes * count) {
            sumNeighboursOfGroup(candidates.in(*this), {first + done, done, count}, headings,
                                 ranges, sums);
        } else {
            for (std::size_t i = done; i < done + count; ++i)
                sums.set(i, query(pointOf(i), headings.get(i), ranges));
        }
        done += count;
    }
}

NeighbourGrid::CandidateRanges NeighbourGrid::candidatesOfGroup(std::size_t first,
                                                                std::size_t count) const {
    // For each of the nine rows, the cells of the chords that the agents' spheres cut from it.
    std::array<std::int32_t, 9> from;
    std::array<std::int32_t, 9> to;
    glm::uvec3 firstCell(0);
    dynamics::withSimd([&] {
        std::array<std::array<float, agentLanes>, 3> within;
        std::array<std::array<std::int32_t, agentLanes>, 3> cells;
        for (int axis = 0; axis < 3; ++axis) {
            for (std::size_t i = 0; i < agentLanes; ++i) {
                const double position = gridCoordinateOf(positions_[axis][first + i], axis);
                cells[axis][i] = static_cast<std::int32_t>(position);
                within[axis][i] = static_cast<float>(position - cells[axis][i]);
            }
            firstCell[axis] = cells[axis][0];
        }
        const auto wrapMask = static_cast<std::int32_t>(gridSize_.x - 1);
        const auto used = static_cast<std::int32_t>(count);
#pragma GCC unroll 9
        for (int row = 0; row < 9; ++row) {
            std::int32_t lowest = INT32_MAX;
            std::int32_t highest = 0;
#pragma GCC unroll 1
            for (std::int32_t i = 0; i < static_cast<std::int32_t>(agentLanes); ++i) {
                const float gapY = gapToRow(within[1][i], row % 3);
                const float gapZ = gapToRow(within[2][i], row / 3);
                const float left = 1 - gapY * gapY - gapZ * gapZ;
                const float half = radiusCellsX * std::sqrt(left > 0 ? left : 0);
                const std::int32_t cell = cells[0][i] & wrapMask;
                const std::int32_t unused = (left > 0 ? 0 : noCell) | (i < used ? 0 : noCell);
                lowest = std::min(
                    lowest,
                    cell + unused + static_cast<std::int32_t>(radiusCellsX + within[0][i] - half));
                highest = std::max(
                    highest, cell - unused +
                                 static_cast<std::int32_t>(radiusCellsX + within[0][i] + half) + 1);
            }
            from[row] = lowest;
            to[row] = highest;
        }
    });

    CandidateRanges candidates;
    for (std::uint32_t row = 0; row < 9; ++row)
        candidates.add(*this,
                       cellIndexOf({0, firstCell.y + row % 3 - 1, firstCell.z + row / 3 - 1}),
                       from[row] - radiusCellsX, std::max(to[row] - from[row], 0));
    return candidates;
}

[[gnu::always_inline]] inline double NeighbourGrid::gridCoordinateOf(float coordinate,
                                                                     int axis) const {
    return std::min(std::max(coordinate * cellsPerMetre_[axis], -maxGridCoordinate),
                    maxGridCoordinate) +
           0x1p30;
}

[[gnu::always_inline]] inline glm::dvec3
NeighbourGrid::gridPositionOf(const glm::vec3& point) const {
    return {gridCoordinateOf(point.x, 0), gridCoordinateOf(point.y, 1),
            gridCoordinateOf(point.z, 2)};
}

std::uint32_t NeighbourGrid::cellIndexOf(const glm::uvec3& cell) const {
    const glm::uvec3 wrapped = cell & (gridSize_ - 1U);
    return wrapped.x + gridSize_.x * (wrapped.y + gridSize_.y * wrapped.z);
}

const NeighbourGrid& NeighbourGrid::finer() const {
    std::call_once(finerIsBuilt_, [this] {
        finer_ = std::make_unique<NeighbourGrid>(agents_, maxRadius_ / 2, halvingsLeft_ - 1);
    });
    return *finer_;
}

} // namespace ember::agents
