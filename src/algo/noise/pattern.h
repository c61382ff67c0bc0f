#pragma once

#include "algo/image/image.h"

#include <cstdint>

namespace ember {

/// A solid texture of Perlin noise. `shaders/pattern.glsl` has the same recipes for surfaces.
struct Pattern {
    enum class Form { Marble, Wood, Cloud, Flame };

    Form form = Form::Marble;
    int octaves = 4;
    double size = 1; ///< Metres across a vein, a ring or a puff. A sprite is one metre wide.
    double persistence = 0.5;
    double turbulence = 1;
    glm::dvec3 drift{0};        ///< Where in the noise it has got to.
    glm::vec4 dark{0, 0, 0, 1}; ///< Linear light, with straight alpha.
    glm::vec4 pale{1};

    /// From 0 for dark to 1 for pale.
    double shadeAt(const glm::dvec3& point) const;
    std::uint64_t hash() const;
};

/// A sprite's first frame, painted with the pattern, as a flipbook in which that moves on.
Flipbook patterned(const Flipbook& sprite, Pattern pattern);

} // namespace ember
