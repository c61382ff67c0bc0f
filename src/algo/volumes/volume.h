#pragma once

#include "algo/geometry/geometry.h"

#include <span>
#include <vector>

namespace ember {

/// A light that illuminates a volume.
struct VolumeLamp {
    /// A position with w = 1, the direction to the light with w = 0, or all zeros for ambient
    /// light.
    glm::dvec4 place;
    glm::vec3 color;
};

/// Smoke, fire or cloud in a voxel grid, with X varying fastest. Coefficients are per metre.
struct Volume {
    Bounds bounds;
    glm::ivec3 size{0};
    std::vector<glm::vec4> matter{}; ///< RGB scattering, then extinction in alpha.
    std::vector<glm::vec3> glow{};
    double selfShadow = 1;

    std::size_t indexOf(const glm::ivec3& cell) const {
        return (static_cast<std::size_t>(cell.z) * size.y + cell.y) * size.x + cell.x;
    }

    /// The RGB light that each cell sends in every direction, with its extinction in alpha.
    std::vector<glm::vec4> litBy(std::span<const VolumeLamp> lamps) const;
};

/// The particles from which a volume is built, as parallel arrays.
struct Puffs {
    std::span<const glm::vec3> positions;
    std::span<const float> sizes;
    std::span<const glm::vec4> colors; ///< Premultiplied. Colour in excess of alpha is emissive.
};

/// For each cell of a volume that was built from `particles`, the mean of the per-particle
/// `values`, weighted by each particle's contribution to the cell.
std::vector<float> meanPerCell(const Volume& volume, const Puffs& puffs,
                               std::span<const float> numbers);

/// `density` is the optical depth through the centre of a particle with an alpha of 1.
Volume volumeOf(const Puffs& puffs, double density, int mostCells, double selfShadow);

} // namespace ember
