#pragma once

#include "algo/image/image.h"
#include "algo/image/raster.h"
#include "core/result.h"

class QImage;

namespace ember {

/// The extensions of the formats that can be read, in lower case.
const std::vector<std::string>& imageExtensions();
bool isImageFile(const std::string& path);

/// The format is known by the contents. The image comes upright by its EXIF orientation, in sRGB.
/// Unless `shrunkTo` is 0, a larger one is shrunk to so many pixels across.
Result<Image> decodeImage(const std::string& bytes, int shrunkTo = 0);

/// A picture that Qt has decoded from `file`, made upright and sRGB.
Image imageFrom(QImage decoded, std::string_view file);

/// These keep the numbers as they are, whatever they mean. A `fingerprint` is kept as text.
Result<std::string> encodePng(const Raster& raster, const std::string& fingerprint = {});
Result<std::string> encodePng(const Image& image);
Result<Raster> decodePng(const std::string& bytes);

/// Empty if it has none, or if the file is damaged or cut short.
std::string fingerprintOfPng(const std::string& bytes);

Result<> savePng(const Image& image, const std::string& path);

/// Saves as `stem.png`, or as `stem-2.png` and so on if another picture has that name already.
/// Gives the absolute path.
Result<std::string> savePngBeside(const Image& image, const std::string& stem);

} // namespace ember
