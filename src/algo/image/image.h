#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>

#include <memory>
#include <vector>

namespace ember::image {

/// sRGB pixels with straight alpha, row by row from the top left.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<glm::u8vec4> pixels;

    /// Empty, or each pixel's unquantised alpha. A bright glow shows banding with only eight bits.
    std::vector<float> preciseAlphas{};

    const glm::u8vec4& at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * width + x];
    }

    double aspect() const { return static_cast<double>(width) / height; }

    /// In linear light, with straight alpha.
    glm::vec4 linearAt(int x, int y) const;
};

using ImagePtr = std::shared_ptr<const Image>;

/// A sheet of equally sized frames, row by row from the top left. A still image has one frame.
struct Flipbook {
    ImagePtr sheet{};
    int columns = 1;
    int rows = 1;
    int frames = 1;
    int firstFrame = 0; ///< The cell of the sheet that frame 0 is in.

    glm::dvec2 frameSize() const {
        return glm::dvec2(sheet->width, sheet->height) / glm::dvec2(columns, rows);
    }

    glm::ivec2 wholeFrameSize() const { return glm::max(glm::ivec2(frameSize()), 1); }
    bool operator==(const Flipbook&) const = default;
};

/// One frame at its own size, in premultiplied linear light. `isPremultiplied` is as below.
std::vector<glm::vec4> frameToLinear(const Flipbook& flipbook, int frame, bool isPremultiplied);

/// Resamples one frame to `size` × `size` in premultiplied linear light, which keeps the colour of
/// transparent pixels from bleeding. `isPremultiplied` says that the sheet is already
/// premultiplied.
std::vector<glm::vec4> resampleToLinear(const Flipbook& flipbook, int frame, int size,
                                        bool isPremultiplied);

} // namespace ember::image
