#pragma once

#include "algo/geometry/outlines.h"
#include "io/assets/text_shaping.h"

namespace ember::io {

/// It changes the face's size.
geometry::TextOutlines outlineText(FT_Face face, const std::vector<std::string>& lines);

} // namespace ember::io
