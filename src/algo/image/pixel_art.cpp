#include "algo/image/pixel_art.h"

#include "algo/image/color.h"

#include <algorithm>
#include <unordered_map>

namespace ember::image {
namespace {

/// From 0 to 1, in the 4×4 Bayer pattern.
float bayerThresholdAt(int x, int y) {
    const auto twoByTwo = [](int column, int row) { return (2 * column + 3 * (row & 1)) & 3; };
    return (static_cast<float>(4 * twoByTwo(x, y) + twoByTwo(x / 2, y / 2)) + 0.5F) / 16;
}

/// The colour that a pixel has as a solid one, or nothing if it is too faint. Smoke is divided by
/// its alpha, and a glow, which has none, keeps its brightness.
std::optional<glm::u8vec3> solidColorOf(const glm::vec4& pixel, float threshold) {
    const glm::vec4 clamped = glm::clamp(pixel, 0.0F, 1.0F);
    const float peak = std::max({clamped.r, clamped.g, clamped.b, 1e-9F});
    const float glow = std::max(peak - clamped.a, 0.0F);
    if (clamped.a < threshold && !(glow > 1e-4F && linearToSrgb(glow) >= threshold))
        return std::nullopt;
    const glm::vec3 color =
        glm::min(glm::vec3(clamped) / glm::mix(clamped.a, 1.0F, glow / peak), 1.0F);
    return glm::dvec3(linearToSrgb(color.r), linearToSrgb(color.g), linearToSrgb(color.b)) * 255.0 +
           0.5;
}

/// Chooses palette colours, and remembers its choices.
class PaletteMatcher {
public:
    explicit PaletteMatcher(const Palette& palette) {
        for (const glm::u8vec3& color : palette) {
            labs_.push_back(oklabOf(color));
            linear_.push_back(toLinear({glm::dvec3(color) / 255.0, 1}));
        }
    }

    /// The nearest colour, or the next one beyond it if the colour is more than `threshold` of the
    /// way there.
    const glm::vec4& match(const glm::u8vec3& color, float threshold) {
        const auto [entry, isNew] = matches_.try_emplace(color.r << 16 | color.g << 8 | color.b);
        if (isNew)
            entry->second = findMatch(oklabOf(color));
        return linear_[entry->second.fraction > threshold ? entry->second.other
                                                          : entry->second.nearest];
    }

private:
    struct Match {
        std::size_t nearest = 0;
        std::size_t other = 0;
        float fraction = 0;
    };

    Match findMatch(const glm::vec3& lab) const {
        const std::size_t nearest = nearestColorTo(lab, labs_);
        Match best{nearest, nearest};
        float leastError = glm::distance(lab, labs_[nearest]);
        for (std::size_t other = 0; other < labs_.size(); ++other) {
            const glm::vec3 span = labs_[other] - labs_[nearest];
            const float fraction = glm::clamp(
                glm::dot(lab - labs_[nearest], span) / (glm::dot(span, span) + 1e-12F), 0.0F, 0.5F);

            // Distant colours would mix to the right one, but look like noise.
            const float error = glm::distance(lab, labs_[nearest] + span * fraction) +
                                0.6F * fraction * glm::length(span);
            if (error < leastError) {
                leastError = error;
                best = {nearest, other, fraction};
            }
        }
        return best;
    }

    std::vector<glm::vec3> labs_;
    std::vector<glm::vec4> linear_;
    std::unordered_map<int, Match> matches_;
};

void drawPixelOutline(const glm::vec4& color, LinearImage& art) {
    const LinearImage shape = art;
    const auto isSolid = [&](int x, int y) {
        return x >= 0 && y >= 0 && x < shape.size.x && y < shape.size.y && shape.at(x, y).a > 0;
    };
    for (int y = 0; y < art.size.y; ++y) {
        for (int x = 0; x < art.size.x; ++x) {
            if (!isSolid(x, y) &&
                (isSolid(x - 1, y) || isSolid(x + 1, y) || isSolid(x, y - 1) || isSolid(x, y + 1)))
                art.pixels[static_cast<std::size_t>(y) * art.size.x + x] = color;
        }
    }
}

} // namespace

void PixelArtStyle::countColors(const LinearImage& image, ColorHistogram& histogram) const {
    for (const glm::vec4& pixel : image.pixels) {
        if (const std::optional<glm::u8vec3> color = solidColorOf(pixel, alphaThreshold))
            histogram.add(*color);
    }
}

void PixelArtStyle::choosePalette(const ColorHistogram& histogram) {
    palette = histogram.reducedTo(colorCount - (outline ? 1 : 0));
    if (outline || palette.empty())
        palette.push_back(outline.value_or(glm::u8vec3(255)));
}

LinearImage toPixelArt(const LinearImage& image, PixelArtStyle style) {
    if (style.palette.empty()) {
        ColorHistogram histogram;
        style.countColors(image, histogram);
        style.choosePalette(histogram);
    }

    PaletteMatcher matcher(style.palette);
    LinearImage art = LinearImage::transparent(image.size);
    const float edgeSpread =
        style.dither * 1.6F * std::min(style.alphaThreshold, 1 - style.alphaThreshold);
    for (int y = 0; y < art.size.y; ++y) {
        for (int x = 0; x < art.size.x; ++x) {
            const float offset = bayerThresholdAt(x, y) - 0.5F;
            if (const std::optional<glm::u8vec3> color =
                    solidColorOf(image.at(x, y), style.alphaThreshold + offset * edgeSpread))
                art.pixels[static_cast<std::size_t>(y) * art.size.x + x] =
                    matcher.match(*color, 0.5F + offset * style.dither);
        }
    }
    if (style.outline)
        drawPixelOutline(matcher.match(*style.outline, 1), art);
    return art;
}

} // namespace ember::image
