#include "algo/image/palette.h"

#include "algo/image/color.h"

#include <algorithm>

namespace ember::image {
namespace {

constexpr int clusteringIterations = 12;

struct WeightedColor {
    glm::vec3 lab;
    float weight;
};

float squaredDistanceBetween(const glm::vec3& a, const glm::vec3& b) {
    return glm::dot(a - b, a - b);
}

/// Each new centre is the colour that the earlier ones serve worst.
std::vector<glm::vec3> spreadCentres(const std::vector<WeightedColor>& colors, std::size_t count) {
    std::vector<glm::vec3> centres;
    std::vector<float> errors(colors.size());
    std::ranges::transform(colors, errors.begin(),
                           [](const WeightedColor& color) { return 10 * color.weight; });
    while (centres.size() < std::min(count, colors.size())) {
        centres.push_back(colors[std::ranges::max_element(errors) - errors.begin()].lab);
        for (std::size_t i = 0; i < colors.size(); ++i)
            errors[i] =
                std::min(errors[i],
                         colors[i].weight * squaredDistanceBetween(colors[i].lab, centres.back()));
    }
    return centres;
}

} // namespace

glm::vec3 oklabOf(const glm::u8vec3& color) {
    return toOklab({glm::dvec3(color) / 255.0, 1});
}

std::size_t nearestColorTo(const glm::vec3& color, const std::vector<glm::vec3>& colors) {
    return std::ranges::min_element(
               colors, {},
               [&](const glm::vec3& each) { return squaredDistanceBetween(each, color); }) -
           colors.begin();
}

Palette ColorHistogram::reducedTo(std::size_t count) const {
    Palette palette;
    if (counts_.size() <= count) {
        for (const auto& [color, pixels] : counts_)
            palette.emplace_back(color[0], color[1], color[2]);
        return palette;
    }

    // Close colours are merged first. A square root gives small highlights more weight.
    std::map<std::array<int, 3>, glm::dvec4> buckets;
    for (const auto& [color, pixels] : counts_)
        buckets[{color[0] / 8, color[1] / 8, color[2] / 8}] +=
            glm::dvec4(color[0], color[1], color[2], 1) * static_cast<double>(pixels);
    std::vector<WeightedColor> colors;
    colors.reserve(buckets.size());
    for (const auto& [key, sum] : buckets)
        colors.push_back(
            {oklabOf(glm::dvec3(sum) / sum.a + 0.5), static_cast<float>(std::sqrt(sum.a))});

    std::vector<glm::vec3> centres = spreadCentres(colors, count);
    for (int iteration = 0; iteration < clusteringIterations; ++iteration) {
        std::vector<glm::vec4> sums(centres.size(), glm::vec4(0));
        for (const WeightedColor& color : colors)
            sums[nearestColorTo(color.lab, centres)] += glm::vec4(color.lab, 1) * color.weight;
        for (std::size_t i = 0; i < centres.size(); ++i)
            centres[i] = sums[i].w > 0 ? glm::vec3(sums[i]) / sums[i].w : centres[i];
    }
    for (const glm::vec3& centre : centres)
        palette.emplace_back(glm::dvec3(fromOklab({centre, 1})) * 255.0 + 0.5);
    return palette;
}

Palette paletteOf(const Image& image) {
    ColorHistogram histogram;
    for (const glm::u8vec4& pixel : image.pixels) {
        if (pixel.a >= 128)
            histogram.add(pixel);
    }
    return histogram.reducedTo(maxPaletteColors);
}

} // namespace ember::image
