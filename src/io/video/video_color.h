#pragma once

#include "algo/image/image.h"
#include "io/video/ffmpeg.h"

namespace ember::io {

/// Converts HDR and wide-gamut video to sRGB. ffmpeg's own filter for this is missing from many
/// of its builds.
class VideoColorConverter {
public:
    /// Returns nothing if the video needs no conversion.
    static std::optional<VideoColorConverter> forTags(const ColorTags& tags);

    /// `signal` is RGBA in 16 bits, with the video's own transfer function and primaries.
    image::Image convert(glm::ivec2 size, std::span<const glm::u16vec4> signal) const;

private:
    VideoColorConverter() = default;

    std::vector<float> toLinear_;      ///< By signal level. 1 is reference white.
    std::vector<std::uint8_t> encode_; ///< By linear light from 0 to 1, in 16 bits.
    glm::mat3 toSrgb_{1};
    bool isHdr_ = false;
};

} // namespace ember::io
