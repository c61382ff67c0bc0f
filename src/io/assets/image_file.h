#pragma once

#include "algo/image/image.h"
#include "algo/image/raster.h"
#include "core/result.h"

class QImage;

namespace ember::io {

/// The extensions of the formats that can be read, in lower case.
const std::vector<std::string>& imageExtensions();
bool isImageFile(const std::string& path);

/// How `decodeImage` treats an image.
struct ImageDecoding {
    /// Unless it is 0, a larger image is downscaled to this many pixels across.
    int downscaleTo = 0;
    bool keepsValues = false; ///< Ignores colour profiles, as normal maps and glTF need.
};

/// Detects the format from the contents, applies the EXIF orientation and converts to sRGB.
Result<image::Image> decodeImage(const std::string& bytes, ImageDecoding decoding = {});

/// The size in an image's header, or zero for a format that Qt does not read.
glm::ivec2 declaredImageSize(const std::string& bytes);

/// Decodes an EXR or Radiance file with its full range, and any other image as `decodeImage` does.
Result<image::LinearImage> decodeHdrImage(const std::string& bytes);

/// Converts an image that Qt decoded from the bytes `file`, applying its EXIF orientation and
/// converting it to sRGB.
image::Image imageFromQImage(QImage decoded, std::string_view file);

Result<> savePng(const image::Image& image, const std::string& path);

/// Saves as `stem.png`, or as `stem-2.png` and so on if a different image already has that name.
/// Returns the absolute path.
Result<std::string> savePngWithUniqueName(const image::Image& image, const std::string& stem);

} // namespace ember::io
