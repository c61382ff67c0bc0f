#pragma once

#include "kinds/titles/extrusion.h"
#include "model/assets.h"

namespace ember::titles {

/// The settings of a text object. The property table in `text.cpp` describes each member.
struct Text : Extrusion {
    enum class Alignment { Left, Centre, Right };
    enum class VerticalAlignment { Bottom, Middle, Top };

    std::string text = "Text";
    std::string font = "sans";
    double size = 1;
    Alignment alignment = Alignment::Centre;
    VerticalAlignment verticalAlignment = VerticalAlignment::Bottom;
    double letterSpacing = 0;
    double lineSpacing = 1.2;
};

/// Null if the font could not be read.
std::shared_ptr<const geometry::TextOutlines> outlinesOf(const Text& text,
                                                         const model::Assets& assets);

/// For each line, where the pen is at each glyph and then after the last, in metres.
std::vector<std::vector<glm::dvec2>> layOutText(const Text& text,
                                                const geometry::TextOutlines& outlines);

} // namespace ember::titles
