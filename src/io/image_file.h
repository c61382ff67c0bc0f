#pragma once

#include "algo/image.h"
#include "algo/raster.h"
#include "core/result.h"

namespace ember {

/// Any format that Qt reads, known by its contents, and turned as its EXIF says. Unless `shrunkTo`
/// is 0, a larger one is shrunk to so many pixels across.
Result<Image> decodeImage(const std::string& bytes, int shrunkTo = 0);

/// These keep the numbers as they are, whatever they mean.
Result<std::string> encodePng(const Raster& raster);
Result<std::string> encodePng(const Image& image);
Result<Raster> decodePng(const std::string& bytes);

Result<> savePng(const Image& image, const std::string& path);

/// Saves as `stem.png`, or as `stem-2.png` and so on if another picture has that name already.
/// Gives the absolute path.
Result<std::string> savePngBeside(const Image& image, const std::string& stem);

} // namespace ember
