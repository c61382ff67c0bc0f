#pragma once

#include "algo/image/raster.h"
#include "core/result.h"

#include <string>

/// PNG files whose pixel values are left unchanged, with no colour conversion.
namespace ember::io {

enum class PngCompression {
    Fast,  ///< For the frames of a sequence.
    Small, ///< For images that ship in a game.
};

/// `fingerprint` is stored in a text chunk.
std::string encodePng(const image::Raster& raster, PngCompression compression,
                      const std::string& fingerprint = {});
std::string encodePng(const image::Image& image);

Result<image::Raster> decodePng(const std::string& bytes);

/// Returns an empty string if the PNG has no fingerprint, or is damaged or truncated.
std::string fingerprintOfPng(const std::string& bytes);

} // namespace ember::io
