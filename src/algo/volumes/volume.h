#pragma once

#include "algo/geometry/geometry.h"

#include <span>
#include <vector>

namespace ember::volumes {

/// A light that illuminates a volume.
struct VolumeLightSource {
    /// A position with w = 1, the direction to the light with w = 0, or all zeros for ambient
    /// light.
    glm::dvec4 position;
    glm::vec3 color;
};

/// Smoke, fire or cloud in a voxel grid, with X varying fastest. Coefficients are per metre.
struct Volume {
    geometry::Bounds bounds;
    glm::ivec3 size{0};
    std::vector<glm::vec4> scattering{}; ///< RGB scattering, then extinction in alpha.
    std::vector<glm::vec3> emission{};
    double selfShadow = 1;

    std::size_t indexOf(const glm::ivec3& cell) const {
        return (static_cast<std::size_t>(cell.z) * size.y + cell.y) * size.x + cell.x;
    }

    /// The RGB light that each cell sends in every direction, with its extinction in alpha.
    std::vector<glm::vec4> computeLighting(std::span<const VolumeLightSource> lights) const;
};

/// The particles from which a volume is built, as parallel arrays.
struct VolumeParticles {
    std::span<const glm::vec3> positions;
    std::span<const float> sizes;
    std::span<const glm::vec4> colors; ///< Premultiplied. Colour in excess of alpha is emissive.
};

/// For each cell of a volume that was built from `particles`, the mean of the per-particle
/// `values`, weighted by each particle's contribution to the cell.
std::vector<float> meanPerCell(const Volume& volume, const VolumeParticles& particles,
                               std::span<const float> values);

/// `density` is the optical depth through the centre of a particle with an alpha of 1.
Volume voxelizeParticles(const VolumeParticles& particles, double density, int maxResolution,
                         double selfShadow);

/// The volume moved by `matrix`, with the same optical depth. Its grid stays aligned with the axes,
/// so a rotation resamples it.
Volume transformVolume(const Volume& volume, const glm::dmat4& matrix);

} // namespace ember::volumes
