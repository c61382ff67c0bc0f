#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember {

/// The simulation space of an emitter's particles at one time: either world space, or a local space
/// that moves and rotates with the emitter but is never scaled.
class EmitterSpace {
public:
    explicit EmitterSpace(const Moment& moment);

    static glm::dmat4 placing(const Moment& moment);

    /// A particle's world position and velocity, with its orbit evaluated at `when`.
    Motion inWorld(const Particle& particle, Ticks when) const {
        return isLocal_ ? fromLocal(particle, when) : particle.motion;
    }

    /// The direction that a particle faces, given its world velocity. A particle that has stopped
    /// or stuck keeps its last heading.
    glm::dvec3 headingOf(const Particle& particle, const glm::dvec3& worldVelocity) const {
        const bool hasStopped =
            particle.contacts.stuckTo > 0 || glm::length(worldVelocity) <= restingSpeedLimit;
        return hasStopped ? glm::dmat3(placing_) * glm::dvec3(particle.heading) : worldVelocity;
    }

    /// Transforms a point from simulation space to world space, ignoring orbit.
    glm::dvec3 placed(const glm::dvec3& point) const { return transformPoint(placing_, point); }

private:
    Motion fromLocal(const Particle& particle, Ticks when) const;

    const Emitter& emitter_;
    Draws draws_;
    bool isLocal_;
    glm::dmat4 placing_{1};

    /// Maps a point fixed in simulation space to its world velocity.
    glm::dmat4 velocities_{0};
};

} // namespace ember
