#pragma once

#include "sim/frame.h"

namespace ember {

/// How to picture a frame.
struct Shot {
    View view;
    glm::ivec2 size{1}; ///< In pixels.

    /// Shows through wherever the frame's own background does not cover it. Premultiplied linear.
    glm::vec4 backdrop{0};
    bool grid = false;

    /// Narrows the visible objects further. Empty draws them all.
    std::function<bool(const FrameObject&)> includes{};

    /// Drawn as well as the frame: the editor's onion skins.
    std::vector<Surface> extras{};

    double aspect() const { return static_cast<double>(size.x) / size.y; }
    glm::mat4 eyeToClip() const { return view.eyeToClip(aspect()); }
};

} // namespace ember
