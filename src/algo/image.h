#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <memory>
#include <vector>

namespace ember {

/// sRGB pixels with straight alpha, row by row from the top left.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<glm::u8vec4> pixels;

    const glm::u8vec4& at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * width + x];
    }
};

using ImagePtr = std::shared_ptr<const Image>;

/// The image at `size` × `size` in premultiplied linear light. Filtering there keeps the colour
/// of clear pixels from bleeding into the rest.
std::vector<glm::vec4> resampleToLinear(const Image& image, int size);

} // namespace ember
