#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember {

/// Builds the instances that the renderer and the exporters get for an emitter's particles.
Population appearanceOf(const Pool& pool, const Moment& moment);

/// Adds the metaball surface or the volume, made from the frame object's instances, if the emitter
/// is rendered as one.
void addMergedLook(const Moment& moment, FrameObject& shown);

} // namespace ember
