#pragma once

#include "kinds/particles/emitter.h"

namespace ember {

/// Samples a particle's start position and outward direction, in the emitter's local space. The
/// shape must be analytic.
Spot spotInShape(const Emitter& emitter, const Draws& draws, std::uint64_t id);

/// The wireframe of the emission shape, the start direction and the rim of the spread cone.
Outline emitterOutline(const Document& document, const Emitter& emitter);

} // namespace ember
