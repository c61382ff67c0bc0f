#include "algo/agents/neighbour_grid.h"

#include "algo/agents/neighbour_sums.h"
#include "core/parallel.h"
#include "core/prefetch.h"

#include <algorithm>
#include <numeric>

namespace ember {
namespace {

/// Cells per query radius on each axis. The minimum grid size is at least the span of one query, so
/// a query never wraps round to the same cell twice.
constexpr glm::dvec3 cellsPerReach(4, 1, 1);
constexpr glm::uvec3 shortestSides(16, 4, 4);

constexpr std::size_t mostCellsPerBody = 8;
constexpr double furthestGridCell = 1e9;
constexpr std::size_t griddingGrain = 4096;
constexpr std::size_t gatheringLead = 24;

} // namespace

NeighbourGrid::NeighbourGrid(std::span<const Body> bodies, float reach)
    : cellsPerMetre_(cellsPerReach / (1.0001 * reach)), sides_(shortestSides),
      order_(bodies.size()) {
    glm::vec3 low = bodies.empty() ? glm::vec3(0) : bodies[0].position;
    glm::vec3 high = low;
    for (const Body& body : bodies) {
        low = glm::min(low, body.position);
        high = glm::max(high, body.position);
    }

    // Double the shortest side that does not yet cover the agents, until the cell limit is reached.
    const glm::dvec3 spans = placeOf(high) - placeOf(low) + 1.0;
    const auto cellCount = [this] { return std::size_t{sides_.x} * sides_.y * sides_.z; };
    while (2 * cellCount() <= mostCellsPerBody * bodies.size()) {
        const glm::dvec3 lengths = glm::dvec3(sides_) / cellsPerReach;
        int shortest = -1;
        for (int axis = 0; axis < 3; ++axis) {
            if (sides_[axis] < spans[axis] && (shortest < 0 || lengths[axis] < lengths[shortest]))
                shortest = axis;
        }
        if (shortest < 0)
            break;
        sides_[shortest] *= 2;
    }

    std::vector<std::uint32_t> cells(bodies.size());
    forEachChunk(bodies.size(), griddingGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            cells[i] = indexOf(placeOf(bodies[i].position));
    });
    starts_.resize(cellCount() + 1);
    for (const std::uint32_t cell : cells)
        ++starts_[cell];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t i = bodies.size(); i-- > 0;)
        order_[--starts_[cells[i]]] = static_cast<std::uint32_t>(i);

    for (int axis = 0; axis < 3; ++axis) {
        positions_[axis].resize(bodies.size() + 2 * neighbourLanes);
        velocities_[axis].resize(bodies.size() + 2 * neighbourLanes);
    }
    forEachChunk(bodies.size(), griddingGrain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            prefetch(bodies[order_[std::min(i + gatheringLead, chunk.end - 1)]]);
            for (int axis = 0; axis < 3; ++axis) {
                positions_[axis][i] = bodies[order_[i]].position[axis];
                velocities_[axis][i] = bodies[order_[i]].velocity[axis];
            }
        }
    });
}

Neighbourhood NeighbourGrid::around(const glm::vec3& point, const glm::vec3& heading,
                                    const std::array<Sight, 3>& sights) const {
    std::array<std::array<std::uint32_t, 2>, 18> stretches;
    std::size_t used = 0;
    const auto addCells = [&](std::uint32_t first, std::uint32_t end) {
        stretches[used] = {starts_[first], starts_[end]};
        used += starts_[first] < starts_[end] ? 1 : 0;
    };

    const glm::dvec3 place = placeOf(point);
    const glm::uvec3 cell = place;
    const glm::vec3 within = place - glm::dvec3(cell);
    const std::array<float, 4> gapsY{within.y, 0, 1 - within.y, 1}; // Four fill a register.
    const std::array<float, 3> gapsZ{within.z, 0, 1 - within.z};
    constexpr auto thin = static_cast<std::int32_t>(cellsPerReach.x);
    for (std::uint32_t z = 0; z < 3; ++z) {
        // The chord that the query sphere cuts from each row. It is measured in cells, starting
        // `radiusCellsX` cells before the query's cell.
        std::array<std::int32_t, 4> from;
        std::array<std::int32_t, 4> length;
#pragma GCC unroll 1
        for (std::size_t y = 0; y < gapsY.size(); ++y) {
            const float left = 1 - gapsY[y] * gapsY[y] - gapsZ[z] * gapsZ[z];
            const float half = thin * std::sqrt(left > 0 ? left : 0);
            from[y] = static_cast<std::int32_t>(thin + within.x - half);
            const auto to = static_cast<std::int32_t>(thin + within.x + half) + 1;
            length[y] = left > 0 ? to - from[y] : 0;
        }
        for (std::uint32_t y = 0; y < 3; ++y) {
            const std::uint32_t row = indexOf({0, cell.y + y - 1, cell.z + z - 1});
            const std::uint32_t first = (cell.x - thin + from[y]) & (sides_.x - 1);
            const std::uint32_t end = first + length[y];
            addCells(row + first, row + std::min(end, sides_.x));
            if (end > sides_.x)
                addCells(row, row + end - sides_.x);
        }
    }
    return sumNeighbours({positions_, velocities_, std::span(stretches).first(used)}, point,
                         heading, sights);
}

[[gnu::always_inline]] inline glm::dvec3 NeighbourGrid::placeOf(const glm::vec3& point) const {
    const auto along = [&](int axis) {
        return std::clamp(point[axis] * cellsPerMetre_[axis], -furthestGridCell, furthestGridCell) +
               0x1p30;
    };
    return {along(0), along(1), along(2)};
}

std::uint32_t NeighbourGrid::indexOf(const glm::uvec3& cell) const {
    const glm::uvec3 wrapped = cell & (sides_ - 1U);
    return wrapped.x + sides_.x * (wrapped.y + sides_.y * wrapped.z);
}

} // namespace ember
