#pragma once

#include "io/assets/image_file.h"
#include "tests/support/scenes.h"

#include <fmt/format.h>

namespace ember::test {

inline Image paintedImage(glm::ivec2 size, const std::function<glm::ivec4(int x, int y)>& paint) {
    Image image{size.x, size.y, {}};
    for (int i = 0; i < size.x * size.y; ++i)
        image.pixels.emplace_back(paint(i % size.x, i / size.x));
    return image;
}

/// Saves `image` as a PNG and returns its path.
inline std::string savedImage(const Scratch& scratch, const std::string& name, const Image& image) {
    EXPECT_TRUE(savePng(image, scratch.write(name, "")));
    return scratch.path(name);
}

inline std::string plainImage(const Scratch& scratch, const std::string& name, glm::ivec4 color,
                              glm::ivec2 size = {64, 64}) {
    return savedImage(scratch, name, paintedImage(size, [&](int, int) { return color; }));
}

inline std::string layerOf(const std::string& id, const std::string& footage,
                           const std::string& more = {}) {
    return fmt::format(R"({{"id": "{}", "kind": "layer", "footage": "{}"{}{}}})", id, footage,
                       more.empty() ? "" : ", ", more);
}

inline const Image& pictureIn(const Frame& frame, const ObjectId& id = "e") {
    return *frame.find(id)->layer->cutout.picture;
}

inline int largestDifference(const Image& a, const Image& b) {
    int most = a.width == b.width && a.height == b.height ? 0 : 255;
    for (std::size_t i = 0; most < 255 && i < a.pixels.size(); ++i) {
        const glm::ivec4 gap = glm::abs(glm::ivec4(a.pixels[i]) - glm::ivec4(b.pixels[i]));
        most = std::max({most, gap.r, gap.g, gap.b, gap.a});
    }
    return most;
}

} // namespace ember::test
