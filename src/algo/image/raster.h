#pragma once

#include "algo/image/image.h"
#include "algo/image/light_image.h"

#include <glm/gtc/type_precision.hpp>

namespace ember {

enum class AlphaForm { Straight, Premultiplied, None };

/// The numbers that a picture will be laid over a background in.
enum class BlendSpace { Linear, Srgb };

struct Encoding {
    int bits = 8; ///< 8 or 16.
    AlphaForm alpha = AlphaForm::Straight;
    BlendSpace space = BlendSpace::Linear;
};

/// Pixels as a file holds them, row by row from the top left.
struct Raster {
    glm::ivec2 size{0};
    int bits = 8;
    std::vector<glm::u16vec4> pixels{}; ///< Each channel is from 0 to `most`.

    static Raster filled(glm::ivec2 size, int bits, glm::u16vec4 pixel) {
        return {size, bits, std::vector(static_cast<std::size_t>(size.x) * size.y, pixel)};
    }

    float most() const { return bits == 8 ? 255 : 65'535; }
    std::size_t indexOf(glm::ivec2 at) const {
        return static_cast<std::size_t>(at.y) * size.x + at.x;
    }

    /// Red, green, blue and alpha, in one or two bytes of the machine's order.
    std::vector<std::uint8_t> bytes() const;

    /// Also repeats the picture's edge pixels for `margin` around it.
    void paste(const Raster& picture, glm::ivec2 corner, int margin);

    /// Gives clear pixels within `reach` of others those others' colour. For straight alpha.
    void bleed(int reach);
};

/// As sRGB. Laid over black in its blend space, every encoding gives back the light. Straight
/// alpha cannot add light without covering, so a glow gets just enough alpha to carry it.
Raster encode(const LightImage& light, const Encoding& encoding);

/// The same, in eight bits with straight alpha.
Image toImage(const LightImage& light);

/// Scales numbers from 0 to 1 with no curve: for data, not colour.
Raster quantise(const LightImage& numbers, int bits);

} // namespace ember
