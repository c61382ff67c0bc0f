#pragma once

#include "kinds/particles/emitter.h"

namespace ember::particles {

/// Samples a particle's start position and outward direction, in the emitter's local space. The
/// shape must be analytic.
procedural::ScatterPoint sampleEmitterShape(const Emitter& emitter, const ParticleRandom& random,
                                            std::uint64_t id);

/// The wireframe of the emission shape, the start direction and the rim of the spread cone.
geometry::Polylines emitterWireframe(const model::Document& document, const Emitter& emitter);

} // namespace ember::particles
