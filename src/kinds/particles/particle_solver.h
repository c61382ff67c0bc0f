#pragma once

#include "kinds/particles/ballistic_solver.h"
#include "kinds/particles/free_flight.h"
#include "kinds/particles/particle_forces.h"
#include "kinds/particles/plane_collision_solver.h"
#include "kinds/particles/swept_collision.h"

namespace ember::particles {

/// Advances an emitter's particles by one step, and raises the events that they trigger.
///
/// Under a uniform force, particles go through one SIMD loop. Otherwise they go through the
/// integrator in batches. In both cases, those that may collide then go to the plane solver, if
/// there is one, or are swept individually.
class ParticleSolver {
public:
    explicit ParticleSolver(const EmitterStep& step);
    ParticleSolver(const ParticleSolver&) = delete;
    ParticleSolver& operator=(const ParticleSolver&) = delete;

    /// The caller removes the particles that have died.
    MoveReport moveAll(ParticlePool& pool) const { return move(pool, 0, false); }
    MoveReport moveNewborn(ParticlePool& pool, std::size_t first) const {
        return move(pool, first, true);
    }

private:
    /// The output of one parallel chunk.
    struct ChunkResult {
        SubEmitterQueue eventQueue;
        ImpactLog impacts;
        MoveReport report{};

        /// Scratch lists, kept between batches to reuse their memory.
        std::vector<std::size_t> nearIndices{};
        std::vector<CollisionCandidate> candidates{};
    };

    /// The result of integrating a batch. Its positions are displacements until they are stored.
    struct BatchResult {
        dynamics::KinematicBatch states;
        dynamics::ForceBatch forces;
    };

    MoveReport move(ParticlePool& pool, std::size_t first, bool areNewborn) const;
    void moveChunk(ParticlePool& pool, Chunk chunk, bool areNewborn,
                   const std::optional<ParticleForces::UniformForce>& uniform,
                   ChunkResult& result) const;

    /// Raises a chunk's events, and adds its report to `report`.
    void dispatch(const ChunkResult& result, MoveReport& report) const;
    void moveUniform(ParticlePool& pool, Chunk chunk, const ParticleForces::UniformForce& uniform,
                     ChunkResult& result) const;
    void moveBatch(ParticlePool& pool, Chunk chunk, bool areNewborn, ChunkResult& result) const;
    void applySpeedLimits(const ParticlePool& pool, std::size_t first, const ParticleBatch& batch,
                          const dynamics::FloatBatch& seconds, BatchResult& integrated) const;
    void updateStrandRoots(const ParticlePool& pool, Chunk chunk, ChunkResult& result) const;

    /// Lists, in order, the particles of a batch that need a sweep.
    void listSweepCandidates(const ParticlePool& pool, std::size_t first,
                             const ParticleBatch& batch, const BatchResult& integrated,
                             bool areNewborn, std::vector<std::size_t>& list) const;

    /// Advances the result's collision candidates through the step.
    void resolveCollisions(ParticlePool& pool, bool areNewborn, ChunkResult& result) const;
    void storeParticle(ParticlePool& pool, std::size_t index, Particle particle,
                       const glm::vec3& start, ChunkResult& result) const;

    const sim::Step& step_;
    model::SettingsView<Emitter> settings_;
    const Emitter& emitter_;
    ParticleRandom random_;
    std::shared_ptr<const ParticleColliders> colliders_;
    ParticleForces forces_;
    SweptCollision sweptCollision_;
    bool sweepIsExact_; ///< Whether a sweep's arc is the integrator's own.
    std::optional<PlaneCollisionSolver> planeSolver_;
    bool sweepsAll_;
    bool sweepsDying_;
};

/// The simplest solver that suits a step. A `ParticleSolver` is made only when it is first needed,
/// since an emitter often has no particles.
class StepSolver {
public:
    explicit StepSolver(const EmitterStep& step)
        : step_(step), ballistic_(BallisticSolver::tryCreate(step)) {}

    /// Call this before moving particles on several threads.
    void prepare() {
        if (!ballistic_ && !general_)
            general_ = std::make_unique<const ParticleSolver>(step_);
    }

    MoveReport moveAll(ParticlePool& pool) {
        prepare();
        return ballistic_ ? ballistic_->moveAll(pool) : general_->moveAll(pool);
    }
    MoveReport moveNewborn(ParticlePool& pool, std::size_t first) {
        prepare();
        return ballistic_ ? ballistic_->moveNewborn(pool, first)
                          : general_->moveNewborn(pool, first);
    }

private:
    const EmitterStep& step_;
    std::optional<BallisticSolver> ballistic_;
    std::unique_ptr<const ParticleSolver> general_;
};

} // namespace ember::particles
