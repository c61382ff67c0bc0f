#include "algo/neighbour_grid.h"

#include <cstring>
#include <numeric>

namespace ember {
namespace {

using Four = float __attribute__((vector_size(16)));
using FourFlags = std::int32_t __attribute__((vector_size(16)));
using Fours3 = std::array<Four, 3>;

Four fourAt(const std::vector<float>& values, std::size_t first) {
    Four four;
    std::memcpy(&four, &values[first], sizeof four);
    return four;
}

Four where(FourFlags flags, Four values) {
    return flags ? values : Four{};
}

float totalOf(Four four) {
    return (four[0] + four[1]) + (four[2] + four[3]);
}

glm::vec3 totalOf(const Fours3& fours) {
    return {totalOf(fours[0]), totalOf(fours[1]), totalOf(fours[2])};
}

/// A `Neighbourhood`, lane by lane.
struct LaneSums {
    glm::vec3 heading;
    std::array<Sight, 3> sights;

    Fours3 crowding{};
    Fours3 velocities{};
    Fours3 offsets{};
    Fours3 counts{};
    Four coincident{};

    void add(const Fours3& offset, const Fours3& velocity, FourFlags isBody) {
        const Four ones = Four{} + 1;
        const Four squared = offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2];
        const Four ahead = offset[0] * heading.x + offset[1] * heading.y + offset[2] * heading.z;

        // Both sides of "ahead ≥ cosine × distance" are squared with their signs: no root is taken.
        const Four aheadSquared = ahead < 0 ? -ahead * ahead : ahead * ahead;
        const FourFlags isApart = squared > 1e-18F;
        std::array<FourFlags, 3> seen{};
        for (std::size_t i = 0; i < 3; ++i) {
            const auto [distance, cosine] = sights[i];
            const float least = cosine <= -1 ? -2 : cosine * std::abs(cosine);
            seen[i] = isBody & isApart & (squared < distance * distance) &
                      (aheadSquared >= least * squared);
            counts[i] += where(seen[i], ones);
        }

        const float reach = sights[0].distance;
        const Four push = where(seen[0], reach / squared - 1 / reach);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            crowding[axis] -= offset[axis] * push;
            velocities[axis] += where(seen[1], velocity[axis]);
            offsets[axis] += where(seen[2], offset[axis]);
        }
        coincident += where(isBody & ~isApart, ones);
    }
};

} // namespace

NeighbourGrid::NeighbourGrid(std::span<const Body> bodies, float reach)
    : cellsPerMetre_(1 / (1.0001 * reach)), order_(bodies.size()) {
    const auto cellCount = [this] { return static_cast<std::size_t>(side_) * side_ * side_; };
    while (cellCount() < 2 * bodies.size())
        side_ *= 2;

    std::vector<std::size_t> cells(bodies.size());
    starts_.resize(cellCount() + 1);
    for (std::size_t i = 0; i < bodies.size(); ++i)
        ++starts_[cells[i] = indexOf(cellOf(bodies[i].position))];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t i = bodies.size(); i-- > 0;)
        order_[--starts_[cells[i]]] = static_cast<std::uint32_t>(i);

    // Three spare entries let the last four be read whole.
    for (int axis = 0; axis < 3; ++axis) {
        positions_[axis].resize(bodies.size() + 3);
        velocities_[axis].resize(bodies.size() + 3);
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            positions_[axis][i] = bodies[order_[i]].position[axis];
            velocities_[axis][i] = bodies[order_[i]].velocity[axis];
        }
    }
}

Neighbourhood NeighbourGrid::around(const glm::vec3& point, const glm::vec3& heading,
                                    const std::array<Sight, 3>& sights) const {
    LaneSums sums{heading, sights};
    const auto addCells = [&](std::size_t first, int count) {
        const std::uint32_t end = starts_[first + count];
        for (std::uint32_t i = starts_[first]; i < end; i += 4) {
            sums.add(
                {fourAt(positions_[0], i) - point.x, fourAt(positions_[1], i) - point.y,
                 fourAt(positions_[2], i) - point.z},
                {fourAt(velocities_[0], i), fourAt(velocities_[1], i), fourAt(velocities_[2], i)},
                FourFlags{0, 1, 2, 3} < static_cast<std::int32_t>(end - i));
        }
    };

    // The three cells of a row lie together, unless the row wraps round among them.
    const glm::ivec3 corner = cellOf(point) - 1;
    const int together = std::min(3, side_ - (corner.x & (side_ - 1)));
    for (int row = 0; row < 9; ++row) {
        const glm::ivec3 cell = corner + glm::ivec3(0, row % 3, row / 3);
        addCells(indexOf(cell), together);
        if (together < 3)
            addCells(indexOf({0, cell.y, cell.z}), 3 - together);
    }
    return {totalOf(sums.crowding), totalOf(sums.velocities), totalOf(sums.offsets),
            totalOf(sums.counts), totalOf(sums.coincident)};
}

glm::ivec3 NeighbourGrid::cellOf(const glm::vec3& point) const {
    return glm::floor(glm::clamp(glm::dvec3(point) * cellsPerMetre_, -1e9, 1e9));
}

std::size_t NeighbourGrid::indexOf(const glm::ivec3& cell) const {
    const glm::ivec3 wrapped = cell & (side_ - 1);
    return wrapped.x + static_cast<std::size_t>(side_) * (wrapped.y + side_ * wrapped.z);
}

} // namespace ember
