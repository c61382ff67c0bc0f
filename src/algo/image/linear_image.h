#pragma once

#include <glm/glm.hpp>

#include <functional>
#include <vector>

namespace ember::image {

/// An image in premultiplied linear light, row by row from the top left. Colour may exceed alpha;
/// the excess is additive and does not occlude.
struct LinearImage {
    glm::ivec2 size{0};
    std::vector<glm::vec4> pixels{};

    static LinearImage transparent(glm::ivec2 size) {
        return {size, std::vector(static_cast<std::size_t>(size.x) * size.y, glm::vec4(0))};
    }

    const glm::vec4& at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * size.x + x];
    }

    /// Blends each pixel by `fraction` towards `other`, which must have the same size.
    void mix(const LinearImage& other, float fraction);

    /// Copies `source` to `corner`.
    void paste(const LinearImage& source, glm::ivec2 corner);

    /// Averages blocks of `factor` × `factor`, which must divide the size.
    void downsample(int factor);

    /// Repeats each pixel `factor` times each way, and crops the result to `cropped`.
    LinearImage enlarged(int factor, glm::ivec2 cropped) const;
};

/// Calls `body(begin, end)` in parallel for ranges that cover [0, count).
void forEachPixelRange(std::size_t count,
                       const std::function<void(std::size_t, std::size_t)>& body);

} // namespace ember::image
