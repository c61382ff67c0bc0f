#pragma once

#include <glm/glm.hpp>

namespace ember::image {

/// A rectangle of pixels, measured from an image's top left.
struct Region {
    glm::ivec2 corner{0};
    glm::ivec2 size{0};

    Region scaled(int factor) const { return {corner * factor, size * factor}; }
    bool operator==(const Region&) const = default;
};

} // namespace ember::image
