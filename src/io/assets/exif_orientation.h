#pragma once

#include <QImage>

#include <string_view>

namespace ember {

/// Rotates and mirrors `image` by the EXIF orientation in its PNG or WebP file, which Qt ignores.
QImage orientedByExif(const QImage& picture, std::string_view file);

} // namespace ember
