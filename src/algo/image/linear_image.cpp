#include "algo/image/linear_image.h"

#include "core/parallel.h"

namespace ember::image {

void LinearImage::mix(const LinearImage& other, float fraction) {
    for (std::size_t i = 0; i < pixels.size(); ++i)
        pixels[i] += (other.pixels[i] - pixels[i]) * fraction;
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
