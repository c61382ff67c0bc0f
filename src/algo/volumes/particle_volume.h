#pragma once

#include "algo/volumes/volume.h"

#include <span>

namespace ember::volumes {

/// The particles from which a volume is built, as parallel arrays.
struct VolumeParticles {
    std::span<const glm::vec3> positions;
    std::span<const float> sizes;
    std::span<const glm::vec4> colors; ///< Premultiplied. Colour in excess of alpha is emissive.
};

/// `density` is the optical depth through the centre of a particle with an alpha of 1.
Volume voxelizeParticles(const VolumeParticles& particles, double density, int maxResolution,
                         double selfShadow);

/// For each cell of a volume that was built from `particles`, the mean of their velocities,
/// weighted by each particle's contribution to the cell. The result is in the volume's space.
Buffer<glm::vec3> meanVelocities(const Volume& volume, const VolumeParticles& particles,
                                 std::span<const glm::vec3> velocities);

} // namespace ember::volumes
