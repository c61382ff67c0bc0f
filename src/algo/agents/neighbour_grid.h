#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace ember {

/// Something that moves about, as others see it.
struct Body {
    std::uint64_t id = 0;
    glm::vec3 position{0};
    glm::vec3 velocity{0};
    float radius = 0;
};

/// How far a body sees, and how widely about its heading.
struct Sight {
    float distance = 1;
    float leastCosine = -1;

    bool operator==(const Sight&) const = default;
};

/// What a body sees of the others. Each sum is over those within a `Sight` of its own.
struct Neighbourhood {
    /// Away from each, by 1/d − d/reach² in lengths of the reach: without end at no distance, and
    /// nothing at the edge.
    glm::vec3 crowding{0};
    glm::vec3 velocities{0};
    glm::vec3 offsets{0};
    glm::vec3 counts{0};  ///< For the three, in order.
    float coincident = 0; ///< Bodies at the very same point, itself included. No sum has them.
};

/// Finds neighbours in O(n). Its cells wrap round, so a straggler far away costs nothing. They are
/// thin along X, so that a row can be cut to just the part that is within reach.
class NeighbourGrid {
public:
    /// No sight may be longer than `reach`.
    NeighbourGrid(std::span<const Body> bodies, float reach);

    /// Indices of the bodies, cell by cell. Asking in this order is kindest to the cache.
    const std::vector<std::uint32_t>& order() const { return order_; }

    /// `heading` has length one. The sums have the same bits on every machine.
    Neighbourhood around(const glm::vec3& point, const glm::vec3& heading,
                         const std::array<Sight, 3>& sights) const;

private:
    /// In cells, and never negative.
    glm::dvec3 placeOf(const glm::vec3& point) const;
    std::uint32_t indexOf(const glm::uvec3& cell) const;

    glm::dvec3 cellsPerMetre_;
    glm::uvec3 sides_; ///< Powers of two.
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> order_;
    std::array<std::vector<float>, 3> positions_;
    std::array<std::vector<float>, 3> velocities_;
};

} // namespace ember
