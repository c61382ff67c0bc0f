#pragma once

#include "algo/image/raster.h"
#include "core/result.h"

#include <string>

namespace ember {

inline bool isExr(std::string_view bytes) {
    return bytes.starts_with("v/1\x01");
}

/// Half floats of linear light with the sRGB primaries, ZIP-compressed. A `fingerprint` is kept in
/// the header.
std::string encodeExr(const LightImage& light, AlphaForm alpha, const std::string& fingerprint);

struct ExrPicture {
    LightImage light; ///< With the sRGB primaries.
    std::string fingerprint;
};

/// The display window of its main layer, or of its first colour layer if it has no main one.
Result<ExrPicture> decodeExr(const std::string& bytes, int largestSide);

} // namespace ember
