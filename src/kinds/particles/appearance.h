#pragma once

#include "kinds/particles/pool.h"
#include "sim/behaviour.h"

namespace ember {

/// How an emitter's particles look. Size and colour are worked out from each particle's id and
/// birth time rather than stored, so editing them simulates nothing again.
Population appearanceOf(const Pool& pool, const Moment& moment);

} // namespace ember
