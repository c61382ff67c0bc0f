#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember {

/// The space that an emitter's particles live in, at one time: the world, or one that moves and
/// turns with the emitter but is never scaled.
class EmitterSpace {
public:
    explicit EmitterSpace(const Moment& moment);

    static glm::dmat4 placing(const Moment& moment);

    /// Where a particle is in the world, with its orbit as at `when`.
    Motion inWorld(const Particle& particle, Ticks when) const {
        return isLocal_ ? fromLocal(particle, when) : particle.motion;
    }

    /// The way that a particle faces, given its velocity in the world. One that has stopped or
    /// stuck faces as it last flew.
    glm::dvec3 headingOf(const Particle& particle, const glm::dvec3& worldVelocity) const {
        const bool hasStopped =
            particle.contacts.stuckTo > 0 || glm::length(worldVelocity) <= restingSpeedLimit;
        return hasStopped ? glm::dmat3(placing_) * glm::dvec3(particle.heading) : worldVelocity;
    }

    /// A point of its space in the world, with no orbit.
    glm::dvec3 placed(const glm::dvec3& point) const { return transformPoint(placing_, point); }

private:
    Motion fromLocal(const Particle& particle, Ticks when) const;

    const Emitter& emitter_;
    Draws draws_;
    bool isLocal_;
    glm::dmat4 placing_{1};

    /// Of the point at a place in the space, in the world.
    glm::dmat4 velocities_{0};
};

} // namespace ember
