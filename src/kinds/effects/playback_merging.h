#pragma once

#include "sim/frame.h"

namespace ember::effects {

/// Gives `object` all but the identity of `other`.
void replaceContents(sim::FrameObject& object, sim::FrameObject other);

/// Adds the same object, as it is in another playback, to `merged`.
void mergePlayback(sim::FrameObject& merged, sim::FrameObject other);

} // namespace ember::effects
