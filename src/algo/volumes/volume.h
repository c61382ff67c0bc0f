#pragma once

#include "algo/geometry/geometry.h"

#include <span>
#include <vector>

namespace ember {

struct VolumeLamp {
    /// A point with w = 1, the way to the light with w = 0, or all zeros for light from everywhere.
    glm::dvec4 place;
    glm::vec3 color;
};

/// Smoke, fire or cloud in a box of cells, with X running fastest. Amounts are per metre.
struct Volume {
    Bounds bounds;
    glm::ivec3 size{0};
    std::vector<glm::vec4> matter{}; ///< What it scatters of each colour, then its extinction.
    std::vector<glm::vec3> glow{};
    double selfShadow = 1;

    std::size_t indexOf(const glm::ivec3& cell) const {
        return (static_cast<std::size_t>(cell.z) * size.y + cell.y) * size.x + cell.x;
    }

    /// What each cell sends towards any eye, then its extinction.
    std::vector<glm::vec4> litBy(std::span<const VolumeLamp> lamps) const;
};

struct Puffs {
    std::span<const glm::vec3> positions;
    std::span<const float> sizes;
    std::span<const glm::vec4> colors; ///< Premultiplied. What is more than alpha allows glows.
};

/// For each cell of a volume that was made from `puffs`, the mean of a number that each puff has,
/// weighted by how much of each is there.
std::vector<float> meanPerCell(const Volume& volume, const Puffs& puffs,
                               std::span<const float> numbers);

/// `density` is the optical depth through the middle of a puff with an alpha of 1.
Volume volumeOf(const Puffs& puffs, double density, int mostCells, double selfShadow);

} // namespace ember
