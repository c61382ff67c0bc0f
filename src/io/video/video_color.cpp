#include "io/video/video_color.h"

#include "algo/image/color.h"
#include "algo/image/linear_image.h"

#include <cmath>

namespace ember::io {
namespace {

constexpr int maxSignalLevel = 65'535;

/// HDR reference white, the level of paper and graphics, from ITU-R BT.2408.
constexpr double referenceWhiteNits = 203;

/// Light above this fraction of reference white is compressed, so that highlights keep some detail.
constexpr float highlightKnee = 0.8F;

/// SMPTE ST 2084.
double nitsFromPq(double signal) {
    const double power = std::pow(signal, 1 / 78.84375);
    return 10'000 * std::pow(std::max(power - 0.8359375, 0.0) / (18.8515625 - 18.6875 * power),
                             1 / 0.1593017578125);
}

/// ITU-R BT.2100, for a display of 1,000 nits. The system gamma is applied to each channel, as
/// zimg applies it.
double nitsFromHlg(double signal) {
    const double scene = signal <= 0.5
                             ? signal * signal / 3
                             : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return 1000 * std::pow(scene, 1.2);
}

/// The standard-definition primaries are so near to sRGB's that players leave them alone.
image::Primaries primariesNamed(const std::string& name) {
    if (name == "bt2020")
        return {{0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}};
    if (name == "smpte432")
        return {{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}};
    if (name == "smpte431")
        return {{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, {0.314, 0.351}};
    return {};
}

/// Scales all three channels alike, which keeps the hue.
glm::vec3 compressHighlights(const glm::vec3& light) {
    const float peak = std::max({light.r, light.g, light.b});
    if (peak <= highlightKnee)
        return light;
    const float excess = (peak - highlightKnee) / (1 - highlightKnee);
    return light * ((highlightKnee + (1 - highlightKnee) * excess / (1 + excess)) / peak);
}

} // namespace

std::optional<VideoColorConverter> VideoColorConverter::forTags(const ColorTags& tags) {
    const bool isPq = tags.transfer == "smpte2084";
    const bool isHlg = tags.transfer == "arib-std-b67";
    const bool impliesWideGamut = tags.primaries == "unknown" && tags.matrix.starts_with("bt2020");
    const image::Primaries primaries = primariesNamed(impliesWideGamut ? "bt2020" : tags.primaries);
    if (!isPq && !isHlg && primaries == image::Primaries())
        return std::nullopt;

    // Ordinary video is shown as if it were sRGB. So wide-gamut video keeps its own curve, the
    // gamma of 2.4 in ITU-R BT.1886, and then matches an ordinary video of the same scene.
    const bool isSrgbCoded = isPq || isHlg || tags.transfer == "iec61966-2-1";
    VideoColorConverter converter;
    converter.isHdr_ = isPq || isHlg;
    converter.toSrgb_ = image::toSrgbPrimaries(primaries);
    for (int level = 0; level <= maxSignalLevel; ++level) {
        const double normalized = 1.0 * level / maxSignalLevel;
        double linear = isSrgbCoded ? image::srgbToLinear(normalized) : std::pow(normalized, 2.4);
        if (converter.isHdr_)
            linear = (isPq ? nitsFromPq(normalized) : nitsFromHlg(normalized)) / referenceWhiteNits;
        const double coded =
            isSrgbCoded ? image::linearToSrgb(normalized) : std::pow(normalized, 1 / 2.4);
        converter.toLinear_.push_back(static_cast<float>(linear));
        converter.encode_.push_back(static_cast<std::uint8_t>(std::lround(255 * coded)));
    }
    return converter;
}

image::Image VideoColorConverter::convert(glm::ivec2 size,
                                          std::span<const glm::u16vec4> signal) const {
    image::Image image{size.x, size.y, std::vector<glm::u8vec4>(signal.size())};
    image::forEachPixelRange(signal.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const glm::u16vec4& pixel = signal[i];
            const glm::vec3 light =
                toSrgb_ * glm::vec3(toLinear_[pixel.r], toLinear_[pixel.g], toLinear_[pixel.b]);
            const glm::ivec3 level(
                glm::clamp(isHdr_ ? compressHighlights(light) : light, 0.0F, 1.0F) *
                    float{maxSignalLevel} +
                0.5F);
            image.pixels[i] = {encode_[level.r], encode_[level.g], encode_[level.b], pixel.a >> 8U};
        }
    });
    return image;
}

} // namespace ember::io
