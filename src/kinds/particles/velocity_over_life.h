#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember::particles {

bool shapesVelocityOverLife(const Emitter& emitter);

/// Shapes velocity over life. A particle's velocity is f × v + w, where forces act on v, f is the
/// speed factor and w is the added velocity. That is written as an acceleration, so that collisions
/// work.
class VelocityOverLife {
public:
    /// The arguments must outlive it.
    VelocityOverLife(const Emitter& emitter, const ParticleRandom& random);

    bool isUsed() const { return isUsed_; }

    /// The velocity of a newborn particle.
    glm::dvec3 startVelocityOf(const Particle& particle) const;

    /// With no forces, the constant acceleration that makes the change due in `step`, or in the
    /// part of it after the particle's birth. The particle's velocity is that at the start.
    glm::dvec3 accelerationOver(Interval step, const Particle& particle) const;

    double speedFactorAt(const Particle& particle, Ticks time) const;
    glm::dvec3 addedVelocityAt(const Particle& particle, Ticks time) const;

private:
    const Emitter& emitter_;
    const ParticleRandom& random_;
    bool isUsed_;
};

model::table::PropertyTable<Emitter> velocityOverLifeTable();

} // namespace ember::particles
