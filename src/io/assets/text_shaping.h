#pragma once

#include <hb-ft.h>

#include <string>
#include <vector>

namespace ember::io {

/// Glyphs from left to right, each with its advance, offset and direction.
struct ShapedLine {
    std::vector<hb_glyph_info_t> glyphs;
    std::vector<hb_glyph_position_t> positions; ///< In 64ths of a pixel, at the face's size.
    std::vector<hb_direction_t> directions;
};

ShapedLine shapeLine(FT_Face face, const std::string& line);

} // namespace ember::io
