#pragma once

#include "render/data/draw_list.h"

namespace ember::render {

/// A translucent surface, or a slice of a volume, which particles are drawn in front of or behind.
struct TranslucentLayer {
    double depth;
    const sim::Surface* surface = nullptr; ///< Null for a slice.
    std::size_t volume = 0;                ///< An index into the list's volumes.
    glm::dvec2 sliceDepths{0};             ///< Near and far.
};

/// From far to near.
std::vector<TranslucentLayer> translucentLayersOf(const DrawList& list, const sim::View& camera);

} // namespace ember::render
