#pragma once

#include "algo/image/pixel_art.h"
#include "algo/image/region.h"
#include "sim/frame.h"

namespace ember::render {

/// How much quality may be traded for speed. Only the viewport lowers it.
struct PreviewQuality {
    double resolutionScale = 1;          ///< Below 1, anti-aliasing is also turned off.
    std::size_t maxInstances = SIZE_MAX; ///< Summed over all instance batches.
};

/// Draws a view in large pixels, as an export of pixel art would be.
struct PixelArtPreview {
    image::PixelArtStyle style;
    int rows; ///< In the scene's output frame.
};

/// The camera, image size and options with which a frame is rendered.
struct RenderView {
    sim::View camera;
    glm::ivec2 size{1}; ///< In pixels.

    /// Shows through wherever the frame's own background does not cover it. Premultiplied linear.
    glm::vec4 backdrop{0};
    bool showsGrid = false;
    bool showsOverdraw = false; ///< See `overdraw.h`.

    std::optional<PixelArtPreview> pixelArt{};

    /// Selects which visible objects are drawn. If empty, all are drawn.
    std::function<bool(const sim::FrameObject&)> filter{};

    /// Surfaces drawn in addition to the frame, such as the editor's onion skins.
    std::vector<sim::Surface> extraSurfaces{};

    /// The image will be downsampled by this factor, so anything sized in pixels is drawn larger.
    double supersample = 1;

    bool smoothsEdges = true; ///< Whether opaque surfaces are multisampled.

    /// Fades bloom out towards the edges, so that it is not cut off at a sprite's border.
    bool fadesBloomAtEdges = false;

    /// The fraction of the view's height that the scene's output frame fills. At 0, layers are not
    /// drawn and the image is not graded.
    double frameHeightFraction = 1;
    double frameWidthFraction = 1;
    /// Each is drawn over the layer of the object with that id: the editor's onion skins.
    std::map<model::ObjectId, std::vector<sim::Layer>> extraLayers{};
    PreviewQuality quality{};

    /// Optional. If it returns true, drawing stops and leaves the image unfinished.
    std::function<bool()> isCancelled{};

    /// The part of the image to draw; see `tiles.h`. If empty, all of it is drawn.
    std::optional<image::Region> tile{};

    image::Region region() const { return tile.value_or(image::Region{{0, 0}, size}); }

    /// The whole image as an OpenGL viewport, in a framebuffer that holds only `region()`.
    glm::ivec4 viewport() const {
        const image::Region drawn = region();
        return {-drawn.corner.x, drawn.corner.y + drawn.size.y - size.y, size};
    }

    double aspect() const { return static_cast<double>(size.x) / size.y; }
    glm::ivec2 scaledSize() const {
        return glm::max(glm::ivec2(glm::dvec2(size) * quality.resolutionScale + 0.5), 1);
    }
    glm::mat4 eyeToClip() const { return camera.eyeToClip(aspect()); }
};

} // namespace ember::render
