#pragma once

#include <hb.h>

#include <string>
#include <vector>

namespace ember {

/// A stretch of a line that has one direction and one script, and so is shaped in one go.
struct TextRun {
    unsigned begin;
    unsigned length;
    hb_direction_t direction;
    hb_script_t script;
};

/// In the order in which they are drawn from the left, by the Unicode bidirectional algorithm.
std::vector<TextRun> visualRunsOf(const std::vector<std::uint32_t>& line);

} // namespace ember
