#pragma once

#include "algo/image/image.h"
#include "algo/image/linear_image.h"
#include "core/buffer.h"

#include <glm/gtc/type_precision.hpp>

namespace ember::image {

/// How alpha is stored in an output image.
enum class AlphaEncoding { Straight, Premultiplied, None };

/// The colour space in which an image will be composited over its background.
enum class BlendSpace { Linear, Srgb };

/// The bit depth and alpha conventions of an output image.
struct PixelEncoding {
    int bits = 8; ///< 8 or 16.
    AlphaEncoding alpha = AlphaEncoding::Straight;
    BlendSpace space = BlendSpace::Linear;
};

/// Pixels as a file holds them, row by row from the top left.
struct Raster {
    glm::ivec2 size{0};
    int bits = 8;

    /// Interleaved RGBA, with one or two bytes per channel in native byte order.
    Buffer<std::uint8_t> bytes{};

    static Raster uninitialised(glm::ivec2 size, int bits);
    static Raster filled(glm::ivec2 size, int bits, glm::u16vec4 pixel);
    static Raster fromImage(const Image& image);

    /// For eight bits only.
    Image toImage() const;

    float maxValue() const { return bits == 8 ? 255 : 65'535; }
    std::size_t pixelCount() const { return static_cast<std::size_t>(size.x) * size.y; }
    std::size_t bytesPerPixel() const { return bits / 2; }
    std::size_t indexOf(glm::ivec2 at) const {
        return static_cast<std::size_t>(at.y) * size.x + at.x;
    }

    /// Each channel is from 0 to `maxValue()`.
    glm::u16vec4 pixel(std::size_t index) const;
    void setPixel(std::size_t index, glm::u16vec4 value);

    /// Copies `source` to `corner`, and extends its edge pixels outwards by `margin` pixels.
    void paste(const Raster& source, glm::ivec2 corner, int margin);

    /// Every `step`th pixel of every `step`th row.
    Raster subsampled(int step) const;

    /// Spreads colour into transparent pixels, by up to `radius` pixels. For straight alpha only.
    void dilateColors(int radius);
};

/// Encodes as sRGB. Composited over black in its blend space, every encoding reproduces the input.
/// Straight alpha cannot be purely additive, so a glow gets just enough alpha to carry its colour.
/// `shaders/encoding.glsl` does the same on the GPU.
Raster encode(const LinearImage& linear, const PixelEncoding& encoding);

/// Quantises values from 0 to 1 with no transfer curve. Use it for data, not colour.
Raster quantise(const LinearImage& values, int bits);

} // namespace ember::image
