#pragma once

#include "algo/volumes/volume.h"

#include <span>

namespace ember::volumes {

/// A light that illuminates a volume, in world space.
struct VolumeLightSource {
    /// A position with w = 1, the direction to the light with w = 0, or all zeros for ambient
    /// light.
    glm::dvec4 position;
    glm::vec3 color;

    bool operator==(const VolumeLightSource&) const = default;
};

/// The light that each cell sends in every direction, with its extinction in alpha. It includes
/// the flames' light on the smoke, but not the flames themselves.
Buffer<glm::vec4> lightVolume(const Volume& volume, std::span<const VolumeLightSource> lights);

} // namespace ember::volumes
