#pragma once

#include "algo/image/linear_image.h"

#include <array>
#include <memory>
#include <optional>

namespace ember::lighting {

/// The direction of a point of an equirectangular image, whose middle faces −Z and top is +Y.
glm::vec3 equirectangularDirection(const glm::vec2& uv);

/// A small, bright source that is far away.
struct Sun {
    glm::vec3 direction{0, 1, 0}; ///< Towards it.
    glm::vec3 color{0};           ///< The linear light of a white matte surface that faces it.
};

/// The light that arrives from all directions, prepared for shading.
struct EnvironmentMap {
    static constexpr int levelCount = 6;
    static constexpr int levelWidth =
        512; ///< Of the first level. Each is half as wide as the last.

    /// Level `i` is filtered for a roughness of `i / (levelCount − 1)` to this power.
    static constexpr float roughnessExponent = 1.6F;

    /// From an equirectangular image of any size. With `findsSun`, a dominant small source is moved
    /// from the levels into `sun`, so that it can cast shadows.
    EnvironmentMap(image::LinearImage radiance, bool findsSun);

    image::LinearImage background;          ///< The image itself, at most 4096 pixels wide.
    std::vector<image::LinearImage> levels; ///< Convolved with the GGX distribution.

    /// The light on a white matte surface, as second-order spherical harmonics. They are the
    /// factors of these terms of its normal: 1, x, y, z, xy, yz, xz, x² − z² and 3y² − 1.
    std::array<glm::vec3, 9> irradiance{};
    std::optional<Sun> sun;

    /// The light just above the horizon: its mean, and its value below the sun.
    glm::vec3 horizon{0};
    glm::vec3 horizonAt(const glm::vec3& direction) const;
};

using EnvironmentMapPtr = std::shared_ptr<const EnvironmentMap>;

} // namespace ember::lighting
