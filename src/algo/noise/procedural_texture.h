#pragma once

#include "algo/image/image.h"

#include <cstdint>

namespace ember::noise {

/// A 3D texture made from Perlin noise. `shaders/pattern.glsl` has the same formulas for surfaces.
struct ProceduralTexture {
    enum class Type { Marble, Wood, Cloud, Flame };

    Type type = Type::Marble;
    int octaves = 4;
    double size = 1; ///< Metres across a vein, a ring or a puff. A sprite is one metre wide.
    double persistence = 0.5;
    double turbulence = 1;
    glm::dvec3 offset{0};            ///< The animated offset into the noise.
    glm::vec4 darkColor{0, 0, 0, 1}; ///< Linear light, with straight alpha.
    glm::vec4 lightColor{1};

    /// The blend factor at `point`, from 0 for `darkColor` to 1 for `lightColor`.
    double valueAt(const glm::dvec3& point) const;
    std::uint64_t hash() const;
};

/// Multiplies a sprite's first frame by the pattern, giving a flipbook in which the pattern
/// scrolls.
image::Flipbook bakePatternFlipbook(const image::Flipbook& sprite, ProceduralTexture pattern);

} // namespace ember::noise
