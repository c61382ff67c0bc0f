#include "algo/sprites.h"

#include <algorithm>

namespace ember {
namespace {

constexpr int spriteSize = 128;

/// `pixelAt` takes a point from (−1, −1) to (1, 1) and gives channels from 0 to 1.
template <class PixelAt>
ImagePtr paint(PixelAt pixelAt) {
    auto image = std::make_shared<Image>(Image{spriteSize, spriteSize, {}});
    for (int y = 0; y < spriteSize; ++y) {
        for (int x = 0; x < spriteSize; ++x) {
            const glm::dvec2 point = (glm::dvec2(x, y) + 0.5) * (2.0 / spriteSize) - 1.0;
            image->pixels.emplace_back(glm::clamp(pixelAt(point), 0.0, 1.0) * 255.0 + 0.5);
        }
    }
    return image;
}

double softOpacity(glm::dvec2 point) {
    const double falloff = std::max(0.0, 1 - glm::dot(point, point));
    return falloff * falloff * falloff;
}

double squareOpacity(glm::dvec2 /*point*/) {
    return 1;
}

double discOpacity(glm::dvec2 point) {
    return (1 - glm::length(point)) * spriteSize / 3;
}

ImagePtr paintWhite(double (*opacityAt)(glm::dvec2)) {
    return paint([&](glm::dvec2 point) { return glm::dvec4(1, 1, 1, opacityAt(point)); });
}

} // namespace

const std::vector<std::string>& builtInSpriteNames() {
    static const std::vector<std::string> names{"soft", "square", "disc"};
    return names;
}

ImagePtr builtInSprite(std::string_view name) {
    static const std::vector<ImagePtr> sprites{paintWhite(softOpacity), paintWhite(squareOpacity),
                                               paintWhite(discOpacity)};
    const std::vector<std::string>& names = builtInSpriteNames();
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? nullptr : sprites.at(found - names.begin());
}

const ImagePtr& placeholderImage() {
    static const ImagePtr chequer = paint([](glm::dvec2 point) {
        return point.x * point.y > 0 ? glm::dvec4(1, 0, 1, 1) : glm::dvec4(0.3, 0, 0.3, 1);
    });
    return chequer;
}

} // namespace ember
