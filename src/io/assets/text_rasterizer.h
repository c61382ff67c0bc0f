#pragma once

#include "algo/image/image.h"
#include "io/assets/text_shaping.h"

namespace ember::io {

/// Renders centred lines of white text, cropped to the glyphs. It changes the face's size.
image::Image rasterizeText(FT_Face face, const std::vector<std::string>& lines);

} // namespace ember::io
