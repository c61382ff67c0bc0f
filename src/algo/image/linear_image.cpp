#include "algo/image/linear_image.h"

#include "core/parallel.h"
#include <algorithm>

namespace ember::image {

void LinearImage::mix(const LinearImage& other, float fraction) {
    forEachPixelRange(pixels.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            pixels[i] += (other.pixels[i] - pixels[i]) * fraction;
    });
}

void LinearImage::paste(const LinearImage& source, glm::ivec2 corner) {
    for (int y = 0; y < source.size.y; ++y)
        std::copy_n(&source.at(0, y), source.size.x,
                    &pixels[static_cast<std::size_t>(corner.y + y) * size.x + corner.x]);
}

LinearImage LinearImage::enlarged(int factor, glm::ivec2 cropped) const {
    LinearImage large{cropped};
    large.pixels.reserve(static_cast<std::size_t>(cropped.x) * cropped.y);
    for (int y = 0; y < cropped.y; ++y) {
        for (int x = 0; x < cropped.x; ++x)
            large.pixels.push_back(at(x / factor, y / factor));
    }
    return large;
}

void LinearImage::downsample(int factor) {
    if (factor == 1)
        return;
    LinearImage small = transparent(size / factor);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x)
            small.pixels[static_cast<std::size_t>(y / factor) * small.size.x + x / factor] +=
                at(x, y);
    }
    for (glm::vec4& sum : small.pixels)
        sum /= static_cast<float>(factor * factor);
    *this = std::move(small);
}

void forEachPixelRange(std::size_t count,
                       const std::function<void(std::size_t, std::size_t)>& body) {
    constexpr std::size_t pixelGrain = 16'384;
    forEachChunk(count, pixelGrain, [&](Chunk chunk) { body(chunk.begin, chunk.end); });
}

} // namespace ember::image
