#pragma once

#include "algo/image/image.h"
#include "algo/image/light_image.h"
#include "render/shot.h"

namespace ember {

/// Turns frames into pixels, for the viewport and the command line alike. It blends in linear
/// light with premultiplied alpha, and delivers sRGB with straight alpha.
///
/// One OpenGL 3.3 core context must be current for every call, and when it is destroyed.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Draws into a framebuffer of the shot's size, without waiting for the GPU.
    Result<> draw(const Frame& frame, const Shot& shot, unsigned framebuffer);

    /// A draft comes back at its own, smaller size.
    Result<Image> capture(const Frame& frame, const Shot& shot);

    /// With exposure and bloom, for `render/develop.h` to tone-map and lay over the background.
    Result<LightImage> captureLight(const Frame& frame, const Shot& shot);

    /// Stacks the frame's layers and the scene's developed light over the background.
    Result<LightImage> composite(const Frame& frame, const LightImage& scene);

private:
    class Pipeline;
    Pipeline& pipeline();

    std::unique_ptr<Pipeline> pipeline_;
};

} // namespace ember
