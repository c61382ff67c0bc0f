#pragma once

#include "algo/image/linear_image.h"
#include "algo/image/palette.h"

#include <optional>

namespace ember::image {

/// How an image is turned into pixel art.
struct PixelArtStyle {
    Palette palette{}; ///< Empty until `choosePalette` has found one.
    std::size_t colorCount = 16;
    float dither = 0;
    float alphaThreshold = 0.5F;
    std::optional<glm::u8vec3> outline{};

    /// Adds the colours of the pixels that will be solid.
    void countColors(const LinearImage& image, ColorHistogram& histogram) const;

    /// Sets the palette to `colorCount` colours at most, including the outline's.
    void choosePalette(const ColorHistogram& histogram);
};

/// Each pixel of the result is transparent, or is opaque and in the palette. If the style has no
/// palette, one is chosen for this image alone.
LinearImage toPixelArt(const LinearImage& image, PixelArtStyle style);

} // namespace ember::image
