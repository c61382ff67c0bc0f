#pragma once

#include "algo/image/raster.h"
#include "render/data/render_view.h"

namespace ember::render {

/// Turns frames into pixels, for the viewport and the command line alike. It blends in linear
/// light with premultiplied alpha, and delivers sRGB with straight alpha.
///
/// One OpenGL 3.3 core context must be current for every call, and when it is destroyed.
class Renderer {
public:
    /// Other work for the calling thread, between starting the GPU and waiting for its image.
    using WhileDrawing = std::function<void()>;

    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Draws into a framebuffer of the view's size, without waiting for the GPU.
    Result<> draw(const sim::Frame& frame, const RenderView& renderView, unsigned framebuffer);

    /// Renders and reads back an image. At a reduced resolution scale, the image is smaller too.
    Result<image::Image> capture(const sim::Frame& frame, const RenderView& renderView);

    /// The same for an export, in any encoding of eight bits. A frame with layers cannot be tiled.
    Result<image::Raster> captureEncoded(const sim::Frame& frame, const RenderView& renderView,
                                         const image::PixelEncoding& encoding,
                                         const WhileDrawing& whileDrawing = {});

    /// Returns linear HDR colour with exposure and bloom applied. `render/tone_map.h` tone-maps it
    /// and composites it over the background.
    Result<image::LinearImage> captureHdr(const sim::Frame& frame, const RenderView& renderView,
                                          const WhileDrawing& whileDrawing = {});

    /// Composites the frame's layers and the tone-mapped `scene` over the background.
    Result<image::LinearImage> composite(const sim::Frame& frame, const image::LinearImage& scene);

private:
    class Pipeline;
    Pipeline& pipeline();

    std::unique_ptr<Pipeline> pipeline_;
};

} // namespace ember::render
