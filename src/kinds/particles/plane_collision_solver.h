#pragma once

#include "kinds/particles/swept_collision.h"

namespace ember::particles {

/// A particle that may collide: its state at the start of the step, and the constant acceleration
/// and drag on it.
struct CollisionCandidate {
    std::size_t index;
    dynamics::KinematicState motion;
    glm::dvec3 acceleration;
    double drag;
};

/// A SIMD fast path for the commonest collision: one bounce off, or a slide along, a static plane
/// that is the only collider. The results match those of `SweptCollision`.
class PlaneCollisionSolver {
public:
    /// Empty unless the colliders and settings allow the fast path. The solver keeps references to
    /// all of the arguments.
    static std::optional<PlaneCollisionSolver>
    tryCreate(std::span<const ParticleCollider> colliders, const sim::Step& step,
              const Emitter& emitter, const ParticleRandom& random);

    /// Moves the candidates that the fast path can handle. Those left in the list need a full
    /// sweep.
    void resolve(ParticlePool& pool, std::vector<CollisionCandidate>& candidates,
                 ImpactLog& impacts) const;

private:
    struct ContactBatch;

    PlaneCollisionSolver(const collision::CollisionQuad& quad, const ParticleCollider& collider,
                         const sim::Step& step, const Emitter& emitter,
                         const ParticleRandom& random)
        : quad_(quad), collider_(collider), step_(step), emitter_(emitter), random_(random) {}

    void solve(ContactBatch& batch, std::size_t count) const;
    void store(const ContactBatch& batch, std::size_t lane, const CollisionCandidate& candidate,
               ParticlePool& pool) const;
    Impact impactOf(const CollisionCandidate& candidate, double fraction,
                    const ParticlePool& pool) const;

    collision::CollisionQuad quad_;
    const ParticleCollider& collider_;
    const sim::Step& step_;
    const Emitter& emitter_;
    const ParticleRandom& random_;
};

} // namespace ember::particles
