#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember::particles {

/// The simulation space of an emitter's particles at one time: either world space, or a local space
/// that moves and rotates with the emitter but is never scaled.
class EmitterSpace {
public:
    explicit EmitterSpace(const sim::EvalContext& context);

    static glm::dmat4 transformAt(const sim::EvalContext& context);

    /// A particle's world position and velocity, with its orbit evaluated at `when`.
    dynamics::KinematicState toWorld(const Particle& particle, Ticks when) const {
        return isLocal_ ? localToWorld(particle, when) : particle.motion;
    }

    /// The direction that a particle faces, given its world velocity. A particle that has stopped
    /// or stuck keeps its last heading.
    glm::dvec3 headingOf(const Particle& particle, const glm::dvec3& worldVelocity) const {
        const bool hasStopped =
            particle.contacts.stuckTo > 0 || glm::length(worldVelocity) <= restingSpeedLimit;
        return hasStopped ? glm::dmat3(localToWorld_) * glm::dvec3(particle.heading)
                          : worldVelocity;
    }

    /// Transforms a point from simulation space to world space, ignoring orbit.
    glm::dvec3 pointToWorld(const glm::dvec3& point) const {
        return geometry::transformPoint(localToWorld_, point);
    }

    glm::dvec3 directionToWorld(const glm::dvec3& direction) const {
        return glm::dmat3(localToWorld_) * direction;
    }

private:
    dynamics::KinematicState localToWorld(const Particle& particle, Ticks when) const;

    const Emitter& emitter_;
    ParticleRandom random_;
    bool isLocal_;
    glm::dmat4 localToWorld_{1};

    /// Maps a point fixed in simulation space to its world velocity.
    glm::dmat4 velocityMatrix_{0};
};

} // namespace ember::particles
