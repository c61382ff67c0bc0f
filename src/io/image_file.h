#pragma once

#include "algo/image.h"
#include "algo/raster.h"
#include "core/result.h"

namespace ember {

/// Any format that Qt reads, known by its contents.
Result<Image> decodeImage(const std::string& bytes);

/// These keep the numbers as they are, whatever they mean.
Result<std::string> encodePng(const Raster& raster);
Result<Raster> decodePng(const std::string& bytes);

Result<> savePng(const Image& image, const std::string& path);

/// Saves as `stem.png`, or as `stem-2.png` and so on if another picture has that name already.
/// Gives the absolute path.
Result<std::string> savePngBeside(const Image& image, const std::string& stem);

} // namespace ember
