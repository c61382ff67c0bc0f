#include "render/readback.h"

#include <algorithm>
#include <span>

namespace ember::render {
namespace {

void readPixels(const RenderTarget& target, const image::Region& region, GLenum type,
                std::span<std::byte> pixels) {
    const auto [corner, size] = region;
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer());
    glReadPixels(corner.x, target.size().y - corner.y - size.y, size.x, size.y, GL_RGBA, type,
                 pixels.data());
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw GlException(error == GL_OUT_OF_MEMORY
                              ? "the OpenGL driver ran out of memory; try a smaller size"
                              : "the OpenGL driver reported error " + std::to_string(error));
    }

    // OpenGL returns the bottom row first.
    const auto row = [&](long y) {
        return pixels.begin() + y * (std::ssize(pixels) / region.size.y);
    };
    for (long y = 0; y < size.y / 2; ++y)
        std::swap_ranges(row(y), row(y + 1), row(size.y - 1 - y));
}

} // namespace

image::Raster readRaster(const RenderTarget& target, const image::Region& region) {
    image::Raster raster = image::Raster::uninitialised(region.size, 8);
    readPixels(target, region, GL_UNSIGNED_BYTE, std::as_writable_bytes(std::span(raster.bytes)));
    return raster;
}

image::LinearImage readLinearImage(const RenderTarget& target, const image::Region& region) {
    image::LinearImage image = image::LinearImage::transparent(region.size);
    readPixels(target, region, GL_FLOAT, std::as_writable_bytes(std::span(image.pixels)));
    return image;
}

} // namespace ember::render
