#pragma once

#include "kinds/titles/extrusion.h"

namespace ember::titles {

/// The settings of an SVG shape. The property table in `svg_shape.cpp` describes each member.
struct SvgShape : Extrusion {
    std::string file{};
    double width = 2;
    bool usesFileColors = true;
};

} // namespace ember::titles
