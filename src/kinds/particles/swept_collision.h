#pragma once

#include "kinds/particles/particle_colliders.h"
#include "kinds/particles/particle_events.h"
#include "kinds/particles/sub_emitter_queue.h"

namespace ember::particles {

/// The normal speed below which a particle counts as resting: what it would gain by falling for one
/// step and through the skin. `normalAcceleration` is into the surface, and `velocityFactor` is
/// that of a whole step's `BallisticStep`.
inline double restingSpeed(double normalAcceleration, double velocityFactor, double skinWidth) {
    return normalAcceleration * velocityFactor + std::sqrt(2 * normalAcceleration * skinWidth) +
           1e-4;
}

/// Continuous collision for single particles, in double precision, resolving contacts in time
/// order. It handles particles near a collider, and those whose trajectory triggers sub-emitters.
class SweptCollision {
public:
    SweptCollision(const sim::Step& step, const Emitter& emitter,
                   const ParticleColliders& colliders);

    /// Moves a particle under constant acceleration and drag, from its birth or the step's start to
    /// its death or the step's end. Returns whether it touched a collider.
    bool advance(Particle& particle, const glm::dvec3& externalAcceleration, double drag,
                 SubEmitterQueue& eventQueue, ImpactLog& impacts) const;

    /// Whether no collider lies between two points at the end of the step.
    bool isClear(const glm::dvec3& from, const glm::dvec3& to) const;

private:
    struct Contact {
        const ParticleCollider* collider;
        collision::SurfaceContact hit;
    };

    /// One particle's progress through the step. `now` and `end` are fractions of the step.
    struct SweepState {
        Particle& particle;
        SubEmitterQueue& eventQueue;
        ImpactLog& impacts;
        Interval ticks;
        glm::dvec3 externalAcceleration;
        double drag;
        double now;
        double end;

        glm::dvec3 acceleration = externalAcceleration; ///< Includes the support's reaction.
        std::optional<Contact> support{};
        bool killed = false;
        std::optional<glm::dvec3> killedAt{}; ///< From `ParticleCollider::toWorld`.
        int contacts = 0;
        int stalls = 0; ///< Contacts in a row with no time between them.
    };

    double stepFractionOf(Ticks time) const;
    Ticks timeOf(const SweepState& state, double fraction) const;
    dynamics::KinematicState motionAt(const SweepState& state, double fraction) const;
    glm::dvec3 velocityOf(const ParticleCollider& collider, const glm::dvec3& point,
                          double fraction) const;

    /// Advances to the next contact, or to the end of the step if there is none.
    std::optional<Contact> advanceToContact(SweepState& state) const;
    void advanceTo(SweepState& state, double fraction,
                   const dynamics::KinematicState& arrived) const;
    std::optional<Contact> firstContact(const collision::ParabolicArc& arc, double from, double to,
                                        const ParticleCollider* support) const;

    /// Finds a slower collider that `pusher` would force the particle through on its way to
    /// `point`.
    std::optional<Contact> findBlockingCollider(const SweepState& state,
                                                const ParticleCollider& pusher,
                                                const glm::dvec3& point, double fraction) const;

    void resolveContact(SweepState& state, const Contact& contact) const;
    void slide(SweepState& state, const Contact& contact, const glm::dvec3& surfaceVelocity) const;
    void moveWithCollider(SweepState& state, const ParticleCollider& collider) const;

    const sim::Step& step_;
    const Emitter& emitter_;
    const ParticleColliders& colliders_;
    ParticleRandom random_;
    double stepSeconds_;
    bool emitsInFlight_;
};

} // namespace ember::particles
