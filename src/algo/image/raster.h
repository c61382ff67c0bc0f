#pragma once

#include "algo/image/image.h"
#include "algo/image/linear_image.h"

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
    std::vector<glm::u16vec4> pixels{}; ///< Each channel is from 0 to `maxValue()`.

    static Raster filled(glm::ivec2 size, int bits, glm::u16vec4 pixel) {
        return {size, bits, std::vector(static_cast<std::size_t>(size.x) * size.y, pixel)};
    }

    float maxValue() const { return bits == 8 ? 255 : 65'535; }
    std::size_t indexOf(glm::ivec2 at) const {
        return static_cast<std::size_t>(at.y) * size.x + at.x;
    }

    /// Interleaved RGBA, with one or two bytes per channel in native byte order.
    std::vector<std::uint8_t> bytes() const;

    /// Copies `source` to `corner`, and extends its edge pixels outwards by `margin` pixels.
    void paste(const Raster& source, glm::ivec2 corner, int margin);

    /// Spreads colour into transparent pixels, by up to `radius` pixels. For straight alpha only.
    void dilateColors(int radius);
};

/// Encodes as sRGB. Composited over black in its blend space, every encoding reproduces the input.
/// Straight alpha cannot be purely additive, so a glow gets just enough alpha to carry its colour.
Raster encode(const LinearImage& linear, const PixelEncoding& encoding);

/// Like `encode`, with eight bits and straight alpha.
Image toImage(const LinearImage& linear);

/// Quantises values from 0 to 1 with no transfer curve. Use it for data, not colour.
Raster quantise(const LinearImage& values, int bits);

} // namespace ember::image
