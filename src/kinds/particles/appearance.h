#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember {

/// An emitter's particles as the renderer and the exporters see them.
Population appearanceOf(const Pool& pool, const Moment& moment);

/// For an emitter that is drawn as blobs or as a volume, makes that from its population.
void addMergedLook(const Moment& moment, FrameObject& shown);

} // namespace ember
