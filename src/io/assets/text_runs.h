#pragma once

#include <hb.h>

#include <string>
#include <vector>

namespace ember::io {

/// A span of a line with one direction and one script, which is shaped as a unit.
struct TextRun {
    unsigned begin;
    unsigned length;
    hb_direction_t direction;
    hb_script_t script;
};

/// Returns the runs in visual order, left to right, by the Unicode bidirectional algorithm.
std::vector<TextRun> splitIntoVisualRuns(const std::vector<std::uint32_t>& line);

} // namespace ember::io
