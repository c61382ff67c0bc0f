#pragma once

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
    /// A particle is removed when its distance in metres or its speed in m/s exceeds this.
    static constexpr float maxMagnitude = 1e9F;

    /// What the caller must act on after a move.
    struct Report {
        bool diedEarly = false;
        bool lostAny = false;
        bool droppedEvents = false;
        bool needsRemainders = false;
    };

    explicit ParticleSolver(const sim::Step& step);
    ParticleSolver(const ParticleSolver&) = delete;
    ParticleSolver& operator=(const ParticleSolver&) = delete;

    /// The caller removes the particles that have died.
    Report moveAll(ParticlePool& pool) const { return move(pool, 0, false); }
    Report moveNewborn(ParticlePool& pool, std::size_t first) const {
        return move(pool, first, true);
    }

private:
    /// The output of one parallel chunk.
    struct ChunkResult {
        SubEmitterQueue eventQueue;
        ImpactLog impacts;
        Report report{};

        /// Scratch lists, kept between batches to reuse their memory.
        std::vector<std::size_t> nearIndices{};
        std::vector<CollisionCandidate> candidates{};
    };

    /// The result of integrating a batch. Its positions are displacements until they are stored.
    struct BatchResult {
        dynamics::KinematicBatch states;
        dynamics::ForceBatch forces;
    };

    Report move(ParticlePool& pool, std::size_t first, bool areNewborn) const;
    void moveChunk(ParticlePool& pool, Chunk chunk, bool areNewborn,
                   const std::optional<ParticleForces::UniformForce>& uniform,
                   ChunkResult& result) const;

    /// Raises a chunk's events, and adds its report to `report`.
    void dispatch(const ChunkResult& result, Report& report) const;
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

/// Makes the solver when it is first needed, since an emitter often has no particles.
class LazyParticleSolver {
public:
    explicit LazyParticleSolver(const sim::Step& step) : step_(step) {}

    const ParticleSolver& get() { return solver_ ? *solver_ : solver_.emplace(step_); }

private:
    const sim::Step& step_;
    std::optional<ParticleSolver> solver_;
};

} // namespace ember::particles
