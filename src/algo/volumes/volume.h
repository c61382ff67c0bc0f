#pragma once

#include "algo/geometry/geometry.h"
#include "core/buffer.h"
#include "core/hash.h"

#include <memory>
#include <optional>

namespace ember::volumes {

/// How a volume's smoke and heat are drawn.
struct VolumeShading {
    static constexpr std::size_t flameTableSize = 128;
    static constexpr float maxHeat = 2;

    glm::vec3 albedo{1};
    float selfShadow = 1;
    float ambientOcclusion = 0;
    bool castsShadow = false;

    /// For heats from 0 to `maxHeat`: the radiance of a thick flame, and in alpha how much of
    /// `flameDensity` is there. Hot smoke glows with the same radiance. Empty if nothing burns.
    std::vector<glm::vec4> flames{};
    float flameDensity = 0;   ///< Extinction per metre.
    float fireScattering = 0; ///< How strongly the flames light the smoke.
    float fireReach = 1;      ///< How far that light spreads, in metres.
    int toonSteps = 0;        ///< If not 0, the volume is drawn as a solid with this many shades.

    glm::vec4 flameAt(float heat) const;
};

/// How a simulated volume is resampled before it is drawn; see `volume_detail.h`.
struct VolumeDetail {
    float lag = 0;      ///< Seconds for which the cells are moved along their velocities.
    float strength = 0; ///< Of the noise.
    float size = 2;     ///< Of the noise's features, in cells.
    float period = 1;   ///< Seconds for which the noise follows the flow before it is renewed.
    float phase = 0;    ///< The fraction of that period that has passed.
};

/// Smoke, fire or cloud in a grid, with X varying fastest. Coefficients are per metre of its own
/// space, so scaling a volume leaves it as opaque as it was.
struct Volume {
    geometry::Bounds bounds;
    glm::ivec3 size{0};
    glm::dmat4 toWorld{1};
    Buffer<float> extinction{};

    /// Each of these is empty, or has an entry for each cell.
    Buffer<glm::vec3> scattering{}; ///< Replaces the extinction, as what the albedo multiplies.
    Buffer<glm::vec3> emission{};
    Buffer<float> heat{};
    Buffer<glm::vec3> velocities{};

    VolumeShading shading{};
    std::optional<VolumeDetail> detail{}; ///< Set if it comes from a simulation.

    bool empty() const { return extinction.empty(); }
    std::size_t cellCount() const { return indexOf({0, 0, size.z}); }
    glm::dvec3 cellSize() const { return (bounds.max - bounds.min) / glm::dvec3(size); }
    bool hasFlames() const { return !heat.empty() && !shading.flames.empty(); }

    std::size_t indexOf(const glm::ivec3& cell) const {
        return (static_cast<std::size_t>(cell.z) * size.y + cell.y) * size.x + cell.x;
    }

    /// From coordinates in which cell i spans from i to i + 1.
    glm::dmat4 cellsToWorld() const;
    geometry::Bounds worldBounds() const;
    void addTo(Hasher& hasher) const;
};

using VolumePtr = std::shared_ptr<const Volume>;

/// Calls `visit(cell, index)` for each cell of the slices from `firstZ` up to `endZ`.
template <class Visit>
void forEachVoxel(const glm::ivec3& size, std::size_t firstZ, std::size_t endZ, Visit visit) {
    std::size_t index = firstZ * size.y * size.x;
    for (std::size_t z = firstZ; z < endZ; ++z) {
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x)
                visit(glm::ivec3(x, y, z), index++);
        }
    }
}

} // namespace ember::volumes
