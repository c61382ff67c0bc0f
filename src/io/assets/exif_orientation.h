#pragma once

#include <QImage>

#include <string_view>

namespace ember::io {

/// Rotates and mirrors `image` by the EXIF orientation in its PNG or WebP file, which Qt ignores.
QImage applyExifOrientation(const QImage& image, std::string_view file);

} // namespace ember::io
