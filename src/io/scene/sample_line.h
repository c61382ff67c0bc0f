#pragma once

#include "sim/frame.h"

#include <iosfwd>

namespace ember {

/// One line of `emberline sample`. A summary counts populations without listing them.
void writeSampleLine(std::ostream& out, const Frame& frame, bool summary);

/// The fields, without braces, that a baked file has too.
std::string poseFields(const Pose& pose);
std::string memberFields(const Population& many, std::size_t index);

/// The state and the joints of its first puppet, each after a comma; empty if it has none.
std::string puppetFields(const FrameObject& object, bool withJoints);

} // namespace ember
