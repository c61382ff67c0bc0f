#pragma once

#include "sim/frame.h"

namespace ember {

/// How far a picture may fall short, to be drawn sooner. Only the viewport allows any of it.
struct Draft {
    double scale = 1; ///< Of the resolution. Below 1, edges are not smoothed either.
    std::size_t mostMembers = SIZE_MAX; ///< Over all populations.
};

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

    /// The share of its height that the scene's picture takes up. With 0, layers are not drawn.
    double pictureShare = 1;
    /// Each is drawn over the layer of the object with that id: the editor's onion skins.
    std::map<ObjectId, std::vector<Layer>> extraLayers{};
    Draft draft{};

    /// If it is set and says so, the picture is left unfinished.
    std::function<bool()> isAbandoned{};

    double aspect() const { return static_cast<double>(size.x) / size.y; }
    glm::ivec2 draftSize() const {
        return glm::max(glm::ivec2(glm::dvec2(size) * draft.scale + 0.5), 1);
    }
    glm::mat4 eyeToClip() const { return view.eyeToClip(aspect()); }
};

} // namespace ember
