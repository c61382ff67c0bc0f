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

    /// The picture will be shrunk by this, so what is sized in pixels is drawn larger.
    int supersample = 1;

    /// Fades bloom out towards the edges, where a sprite's would be cut off in a square.
    bool containsGlow = false;

    double aspect() const { return static_cast<double>(size.x) / size.y; }
    glm::mat4 eyeToClip() const { return view.eyeToClip(aspect()); }
};

} // namespace ember
