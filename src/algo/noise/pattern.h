#pragma once

#include "algo/image/image.h"

#include <cstdint>

namespace ember {

/// A 3D texture made from Perlin noise. `shaders/pattern.glsl` has the same formulas for surfaces.
struct Pattern {
    enum class Form { Marble, Wood, Cloud, Flame };

    Form form = Form::Marble;
    int octaves = 4;
    double size = 1; ///< Metres across a vein, a ring or a puff. A sprite is one metre wide.
    double persistence = 0.5;
    double turbulence = 1;
    glm::dvec3 drift{0};        ///< The animated offset into the noise.
    glm::vec4 dark{0, 0, 0, 1}; ///< Linear light, with straight alpha.
    glm::vec4 pale{1};

    /// The blend factor at `point`, from 0 for `darkColor` to 1 for `lightColor`.
    double shadeAt(const glm::dvec3& point) const;
    std::uint64_t hash() const;
};

/// Multiplies a sprite's first frame by the pattern, giving a flipbook in which the pattern
/// scrolls.
Flipbook patterned(const Flipbook& sprite, Pattern pattern);

} // namespace ember
