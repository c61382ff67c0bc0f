#pragma once

#include "kinds/particles/emitter.h"

namespace ember::particles {

/// The directions in which an emitter launches particles, in its own space.
struct LaunchCone {
    explicit LaunchCone(const Emitter& emitter)
        : direction(geometry::normalizeOr(emitter.direction, {0, 1, 0})),
          cap(direction, emitter.spread) {}

    glm::dvec3 direction; ///< A unit vector.
    geometry::SphericalCap cap;
};

/// Samples a particle's start position and outward direction, in the emitter's local space. The
/// shape must be analytic.
procedural::ScatterPoint sampleEmitterShape(const Emitter& emitter, const ParticleRandom& random,
                                            std::uint64_t id);

/// The wireframe of the emission shape, the start direction and the rim of the spread cone.
geometry::Polylines emitterWireframe(const model::Document& document, const Emitter& emitter);

} // namespace ember::particles
