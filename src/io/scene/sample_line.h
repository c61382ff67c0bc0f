#pragma once

#include "sim/frame.h"

#include <iosfwd>

namespace ember::io {

/// Writes one line of `emberline sample`. A summary counts instances without listing them.
void writeSampleLine(std::ostream& out, const sim::Frame& frame, bool summary);

/// JSON fields, without braces, that sample lines and baked files share.
std::string poseFields(const sim::Pose& pose);
std::string instanceFields(const sim::InstanceBatch& instances, std::size_t index);

/// The state and joints of the object's first skeleton instance, each after a comma. Empty if the
/// object has no skeleton.
std::string skeletonFields(const sim::FrameObject& object, bool withJoints);

} // namespace ember::io
