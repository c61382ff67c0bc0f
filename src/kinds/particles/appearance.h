#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember {

/// An emitter's particles as the renderer and the exporters see them.
Population appearanceOf(const Pool& pool, const Moment& moment);

} // namespace ember
