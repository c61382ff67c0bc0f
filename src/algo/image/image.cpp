#include "algo/image/image.h"

#include "algo/image/color.h"

#include <array>

namespace ember::image {
namespace {

/// Other programs premultiply the sRGB-encoded colour, so that is undone before decoding. Colour in
/// excess of alpha is additive light.
glm::vec4 fromPremultiplied(const glm::u8vec4& pixel) {
    const double alpha = pixel.a / 255.0;
    const double strength = std::max({pixel.r, pixel.g, pixel.b, pixel.a}) / 255.0;
    if (strength == 0)
        return glm::vec4(0);
    return {glm::vec3(toPremultipliedLinear({glm::dvec3(pixel) / (255 * strength), strength})),
            alpha};
}

} // namespace

glm::vec4 Image::linearAt(int x, int y) const {
    static const std::array<float, 256> decoded = [] {
        std::array<float, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i)
            table[i] = static_cast<float>(srgbToLinear(static_cast<double>(i) / 255));
        return table;
    }();

    const glm::u8vec4& pixel = at(x, y);
    return {decoded[pixel.r], decoded[pixel.g], decoded[pixel.b],
            preciseAlphas.empty() ? static_cast<float>(pixel.a) / 255
                                  : preciseAlphas[static_cast<std::size_t>(y) * width + x]};
}

std::vector<glm::vec4> frameToLinear(const Flipbook& flipbook, int frame, bool isPremultiplied) {
    const Image& sheet = *flipbook.sheet;
    const int index = flipbook.firstFrame + frame;
    const glm::ivec2 cell(index % flipbook.columns, index / flipbook.columns);
    const glm::ivec2 corner = glm::dvec2(cell) * flipbook.frameSize();
    const glm::ivec2 end = corner + flipbook.wholeFrameSize();

    std::vector<glm::vec4> pixels;
    for (int y = corner.y; y < end.y; ++y) {
        for (int x = corner.x; x < end.x; ++x) {
            const glm::vec4 straight = sheet.linearAt(x, y);
            pixels.push_back(isPremultiplied ? fromPremultiplied(sheet.at(x, y))
                                             : glm::vec4(glm::vec3(straight), 1) * straight.a);
        }
    }
    return pixels;
}

std::vector<glm::vec4> resampleToLinear(const Flipbook& flipbook, int frame, int size,
                                        bool isPremultiplied) {
    const glm::ivec2 extent = flipbook.wholeFrameSize();
    const std::vector<glm::vec4> pixels = frameToLinear(flipbook, frame, isPremultiplied);
    const auto premultipliedAt = [&](glm::ivec2 at) {
        at = glm::clamp(at, glm::ivec2(0), extent - 1);
        return pixels[static_cast<std::size_t>(at.y) * extent.x + at.x];
    };

    // A tent filter: bilinear when enlarging, and as wide as an output pixel when shrinking.
    const glm::vec2 scale = glm::vec2(extent) / static_cast<float>(size);
    const glm::vec2 filterRadius = glm::max(scale, 1.0F);

    std::vector<glm::vec4> texels;
    texels.reserve(static_cast<std::size_t>(size) * size);
    for (int texel = 0; texel < size * size; ++texel) {
        const glm::vec2 centre = (glm::vec2(texel % size, texel / size) + 0.5F) * scale - 0.5F;
        const glm::ivec2 first = glm::floor(centre - filterRadius) + 1.0F;
        const glm::ivec2 last = glm::ceil(centre + filterRadius) - 1.0F;
        glm::vec4 sum(0);
        float total = 0;
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const glm::vec2 weight = 1.0F - glm::abs(glm::vec2(x, y) - centre) / filterRadius;
                sum += premultipliedAt({x, y}) * (weight.x * weight.y);
                total += weight.x * weight.y;
            }
        }
        texels.push_back(sum / total);
    }
    return texels;
}

} // namespace ember::image
