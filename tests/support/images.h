#pragma once

#include "io/assets/image_file.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace ember::test {

inline image::Image generateImage(glm::ivec2 size,
                                  const std::function<glm::ivec4(int x, int y)>& paint) {
    image::Image image{size.x, size.y, {}};
    for (int i = 0; i < size.x * size.y; ++i)
        image.pixels.emplace_back(paint(i % size.x, i / size.x));
    return image;
}

/// Saves `image` as a PNG and returns its path.
inline std::string saveTestImage(const ScratchDir& scratch, const std::string& name,
                                 const image::Image& image) {
    EXPECT_TRUE(io::savePng(image, scratch.write(name, "")));
    return scratch.path(name);
}

inline std::string saveSolidColorImage(const ScratchDir& scratch, const std::string& name,
                                       glm::ivec4 color, glm::ivec2 size = {64, 64}) {
    return saveTestImage(scratch, name, generateImage(size, [&](int, int) { return color; }));
}

inline std::string footageLayerJson(const std::string& id, const std::string& footage,
                                    const std::string& more = {}) {
    return fmt::format(R"({{"id": "{}", "kind": "layer", "footage": "{}"{}{}}})", id, footage,
                       more.empty() ? "" : ", ", more);
}

inline const image::Image& layerImageOf(const sim::Frame& frame, const model::ObjectId& id = "e") {
    return *frame.find(id)->layer->source.image;
}

inline int maxDifference(const image::Image& a, const image::Image& b) {
    int maximum = a.width == b.width && a.height == b.height ? 0 : 255;
    for (std::size_t i = 0; maximum < 255 && i < a.pixels.size(); ++i) {
        const glm::ivec4 difference = glm::abs(glm::ivec4(a.pixels[i]) - glm::ivec4(b.pixels[i]));
        maximum = std::max({maximum, difference.r, difference.g, difference.b, difference.a});
    }
    return maximum;
}

} // namespace ember::test
