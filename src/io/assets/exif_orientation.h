#pragma once

#include <QImage>

#include <string_view>

namespace ember {

/// Turns a picture upright by the EXIF orientation in its PNG or WebP file, which Qt does not read.
QImage orientedByExif(const QImage& picture, std::string_view file);

} // namespace ember
