#pragma once

#include "kinds/particles/emitter.h"

namespace ember {

/// Where in the emitter's own space a particle starts, and which way is outward from there. The
/// shape must be one that is given by a formula.
Spot spotInShape(const Emitter& emitter, const Draws& draws, std::uint64_t id);

/// The shape that particles start in, their direction, and the rim of their cone.
Outline emitterOutline(const Document& document, const Emitter& emitter);

} // namespace ember
