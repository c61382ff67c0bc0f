#pragma once

#include "sim/frame.h"

namespace ember::effects {

/// Adds the same object, as it is in another playback, to `merged`.
void mergePlayback(sim::FrameObject& merged, sim::FrameObject other);

} // namespace ember::effects
