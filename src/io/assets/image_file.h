#pragma once

#include "algo/image/image.h"
#include "algo/image/raster.h"
#include "core/result.h"

class QImage;

namespace ember {

/// The extensions of the formats that can be read, in lower case.
const std::vector<std::string>& imageExtensions();
bool isImageFile(const std::string& path);

/// Detects the format from the contents, applies the EXIF orientation and converts to sRGB. Unless
/// `downscaleTo` is 0, a larger image is downscaled to that many pixels across.
Result<Image> decodeImage(const std::string& bytes, int shrunkTo = 0);

/// Converts an image that Qt decoded from the bytes `file`, applying its EXIF orientation and
/// converting it to sRGB.
Image imageFrom(QImage decoded, std::string_view file);

/// These three functions leave pixel values unchanged, with no colour conversion. `fingerprint` is
/// stored in a text chunk.
Result<std::string> encodePng(const Raster& raster, const std::string& fingerprint = {});
Result<std::string> encodePng(const Image& image);
Result<Raster> decodePng(const std::string& bytes);

/// Returns an empty string if the PNG has no fingerprint, or is damaged or truncated.
std::string fingerprintOfPng(const std::string& bytes);

Result<> savePng(const Image& image, const std::string& path);

/// Saves as `stem.png`, or as `stem-2.png` and so on if a different image already has that name.
/// Returns the absolute path.
Result<std::string> savePngBeside(const Image& image, const std::string& stem);

} // namespace ember
