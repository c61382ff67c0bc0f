#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"
#include "kinds/particles/velocity_over_life.h"

namespace ember::particles {

/// A run of a pool's particles, laid out for the integrators.
struct ParticleBatch {
    dynamics::KinematicBatch states;
    std::span<const std::uint64_t> ids;
    dynamics::FloatBatch inverseMass;
    dynamics::FloatBatch particleDrag;

    /// These are filled only if velocity is shaped over life.
    dynamics::Vec3Batch lifeAcceleration;
    dynamics::Vec3Batch addedVelocity;
    dynamics::FloatBatch speedFactor;
};

/// Every force on an emitter's particles at one time, in their simulation space.
class ParticleForces {
public:
    /// `emitter` holds the settings at the context's time.
    ParticleForces(const sim::EvalContext& context, const Emitter& emitter,
                   const sim::Influences& influences);

    /// Adds a soft barrier that repels particles. The obstacle must outlive this object.
    void addBarrier(const collision::Obstacle& obstacle) { barriers_.push_back(&obstacle); }

    /// An acceleration and a drag that are the same for every particle.
    struct UniformForce {
        glm::dvec3 acceleration;
        double drag;
    };

    /// Empty if the force differs between particles.
    std::optional<UniformForce> uniformForce() const;

    bool hasQuadraticDrag() const { return fields_.hasQuadraticDrag(); }

    /// Fills `batch` with up to `batchSize` particles.
    void load(const ParticlePool& pool, std::size_t first, std::size_t end,
              ParticleBatch& batch) const;

    /// Evaluates the forces on the batch's particles at the positions and velocities in `states`.
    void evaluate(const ParticleBatch& batch, const dynamics::KinematicBatch& states,
                  dynamics::ForceBatch& forces) const;

private:
    sim::ForceSample barrierForceAt(const glm::dvec3& point, double inverseMass) const;

    const Emitter& emitter_;
    ParticleRandom random_;
    VelocityOverLife velocityOverLife_;
    Ticks time_;
    double stepRate_;
    Interval step_; ///< The step that `time_` is in.
    bool massesDiffer_;
    glm::dmat4 localToWorld_;
    glm::dvec3 gravity_;
    double drag_;
    sim::ForceFieldSum fields_;
    std::vector<const collision::Obstacle*> barriers_;
};

/// Whether particles can have any mass but 1.
bool hasCustomMass(const model::Object& object);

} // namespace ember::particles
