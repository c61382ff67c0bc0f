#pragma once

#include "algo/image/raster.h"
#include "core/result.h"

#include <string>

namespace ember::io {

inline bool isExr(std::string_view bytes) {
    return bytes.starts_with("v/1\x01");
}

/// Writes linear half floats with the sRGB primaries, ZIP-compressed. `fingerprint` is stored as a
/// header attribute.
std::string encodeExr(const image::LinearImage& light, image::AlphaEncoding alpha,
                      const std::string& fingerprint);

/// A decoded OpenEXR file.
struct ExrImage {
    image::LinearImage image; ///< Linear, with the sRGB primaries.
    std::string fingerprint;
};

/// Decodes the display window of the default layer, or of the first colour layer if there is no
/// default layer.
Result<ExrImage> decodeExr(const std::string& bytes, int maxSide);

} // namespace ember::io
