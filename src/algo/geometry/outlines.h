#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace ember::geometry {

/// A filled region of the XY plane, as anticlockwise triangles that share their corners. It may
/// have holes and separate pieces.
struct FlatShape {
    std::vector<glm::dvec2> points;
    std::vector<std::uint32_t> indices;
};

/// A text as shaped by a font. Lengths are in ems.
struct TextOutlines {
    struct Glyph {
        std::shared_ptr<const FlatShape> shape; ///< It has no triangles for a space.
        glm::dvec2 offset;                      ///< From the pen.
        double advance;
        std::size_t cluster; ///< The first character of its letter, counted from the line's start.
        bool isRightToLeft;
    };

    struct Line {
        std::vector<Glyph> glyphs; ///< From left to right.
        std::size_t characterCount;
    };

    std::vector<Line> lines;
    double capHeight = 0.7;
};

/// A drawing as regions that do not overlap. It is one unit wide, and centred on the origin.
struct VectorArt {
    struct Region {
        FlatShape shape;
        glm::vec4 color; ///< Linear light.
    };

    std::vector<Region> regions;
};

} // namespace ember::geometry
