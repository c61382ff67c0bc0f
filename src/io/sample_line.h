#pragma once

#include "sim/frame.h"

#include <iosfwd>

namespace ember {

/// Writes a frame as one line of JSON, streamed so that a large one needs little memory.
/// A summary counts populations without listing them.
void writeSampleLine(std::ostream& out, const Frame& frame, bool summary);

} // namespace ember
