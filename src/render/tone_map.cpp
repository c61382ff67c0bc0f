#include "render/tone_map.h"

namespace ember::render {
namespace {

glm::vec3 toneMapped(const glm::vec3& color, model::ToneMap toneMap) {
    if (toneMap == model::ToneMap::Soft)
        return 1.0F - glm::exp(-color);
    if (toneMap == model::ToneMap::None)
        return color;
    const glm::vec3 x = color * 0.8F;
    return x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F);
}

} // namespace

void applyToneMap(image::LinearImage& image, model::ToneMap toneMap) {
    image::forEachPixelRange(image.pixels.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            // Negative values are kept, to be subtracted from the background later.
            const glm::vec3 color = image.pixels[i];
            const glm::vec3 mapped = glm::min(toneMapped(glm::max(color, 0.0F), toneMap), 1.0F);
            image.pixels[i] = {mapped + glm::min(color, 0.0F), image.pixels[i].a};
        }
    });
}

void compositeOver(image::LinearImage& image, const glm::vec4& background) {
    for (glm::vec4& pixel : image.pixels)
        pixel = glm::max(pixel + background * (1 - pixel.a), 0.0F);
}

} // namespace ember::render
