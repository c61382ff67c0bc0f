#include "algo/image.h"

#include "algo/color.h"

#include <array>

namespace ember {
namespace {

glm::vec4 linearPixel(const Image& image, glm::ivec2 at) {
    static const std::array<float, 256> decoded = [] {
        std::array<float, 256> table{};
        for (std::size_t i = 0; i < table.size(); ++i)
            table[i] = static_cast<float>(srgbToLinear(static_cast<double>(i) / 255));
        return table;
    }();

    at = glm::clamp(at, glm::ivec2(0), glm::ivec2(image.width, image.height) - 1);
    const glm::u8vec4& pixel = image.at(at.x, at.y);
    const float alpha = static_cast<float>(pixel.a) / 255;
    return glm::vec4(decoded[pixel.r], decoded[pixel.g], decoded[pixel.b], 1) * alpha;
}

} // namespace

std::vector<glm::vec4> resampleToLinear(const Image& image, int size) {
    // A tent filter: bilinear when enlarging, and as wide as an output pixel when shrinking.
    const glm::vec2 scale = glm::vec2(image.width, image.height) / static_cast<float>(size);
    const glm::vec2 reach = glm::max(scale, 1.0F);

    std::vector<glm::vec4> texels;
    texels.reserve(static_cast<std::size_t>(size) * size);
    for (int texel = 0; texel < size * size; ++texel) {
        const glm::vec2 centre = (glm::vec2(texel % size, texel / size) + 0.5F) * scale - 0.5F;
        const glm::ivec2 first = glm::ceil(centre - reach);
        const glm::ivec2 last = glm::floor(centre + reach);
        glm::vec4 sum(0);
        float total = 0;
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) {
                const glm::vec2 weight = 1.0F - glm::abs(glm::vec2(x, y) - centre) / reach;
                sum += linearPixel(image, {x, y}) * (weight.x * weight.y);
                total += weight.x * weight.y;
            }
        }
        texels.push_back(sum / total);
    }
    return texels;
}

} // namespace ember
