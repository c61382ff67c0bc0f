#pragma once

#include "algo/image/image.h"

#include <array>
#include <map>

namespace ember::image {

/// sRGB colours.
using Palette = std::vector<glm::u8vec3>;

constexpr std::size_t maxPaletteColors = 256;

/// Counts colours, and finds the few that stand for them best.
class ColorHistogram {
public:
    void add(const glm::u8vec3& color) { ++counts_[{color.r, color.g, color.b}]; }

    /// The colours themselves if there are no more than `count`, or else their clusters in Oklab.
    Palette reducedTo(std::size_t count) const;

private:
    std::map<std::array<std::uint8_t, 3>, std::size_t> counts_;
};

/// The colours of an image's pixels that are at least half opaque.
Palette paletteOf(const Image& image);

glm::vec3 oklabOf(const glm::u8vec3& color);

/// The index of the nearest of `colors`, which must not be empty.
std::size_t nearestColorTo(const glm::vec3& color, const std::vector<glm::vec3>& colors);

} // namespace ember::image
