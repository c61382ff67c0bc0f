#pragma once

#include <glm/glm.hpp>

#include <functional>
#include <vector>

namespace ember {

/// An image in premultiplied linear light, row by row from the top left. Colour may exceed alpha;
/// the excess is additive and does not occlude.
struct LightImage {
    glm::ivec2 size{0};
    std::vector<glm::vec4> pixels{};

    static LightImage clear(glm::ivec2 size) {
        return {size, std::vector(static_cast<std::size_t>(size.x) * size.y, glm::vec4(0))};
    }

    const glm::vec4& at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * size.x + x];
    }

    /// Blends each pixel by `fraction` towards `other`, which must have the same size.
    void mix(const LightImage& other, float share);

    /// Averages blocks of `factor` × `factor`, which must divide the size.
    void shrink(int factor);
};

/// Calls `body(begin, end)` in parallel for ranges that cover [0, count).
void forEachPixelRun(std::size_t count, const std::function<void(std::size_t, std::size_t)>& body);

} // namespace ember
