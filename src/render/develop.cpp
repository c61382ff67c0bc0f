#include "render/develop.h"

namespace ember {
namespace {

glm::vec3 toneMapped(const glm::vec3& light, ToneMap toneMap) {
    if (toneMap == ToneMap::Soft)
        return 1.0F - glm::exp(-light);
    if (toneMap == ToneMap::None)
        return light;
    const glm::vec3 x = light * 0.8F;
    return x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F);
}

} // namespace

void applyToneMap(LightImage& light, ToneMap toneMap) {
    forEachPixelRun(light.pixels.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            // Negative values are kept, to be subtracted from the background later.
            const glm::vec3 color = light.pixels[i];
            const glm::vec3 own = glm::min(toneMapped(glm::max(color, 0.0F), toneMap), 1.0F);
            light.pixels[i] = {own + glm::min(color, 0.0F), light.pixels[i].a};
        }
    });
}

void layOver(LightImage& light, const glm::vec4& background) {
    for (glm::vec4& pixel : light.pixels)
        pixel = glm::max(pixel + background * (1 - pixel.a), 0.0F);
}

} // namespace ember
