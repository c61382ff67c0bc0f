#pragma once

#include "algo/dynamics/lanes.h"
#include "core/parallel.h"
#include "kinds/particles/pool.h"

namespace ember::particles {

/// Conservative bounds for testing quickly whether a particle may have collided within a step.
struct BroadPhase {
    /// A plane at the start and end of the step. A point's height is its dot product with `xyz`,
    /// plus `w`.
    struct Plane {
        glm::vec4 begin;
        glm::vec4 end;
        float margin;
    };

    struct Box {
        glm::vec3 min;
        glm::vec3 max;
    };

    std::vector<Plane> planes;
    std::vector<Box> boxes;

    bool empty() const { return planes.empty() && boxes.empty(); }
};

/// The coefficients of one ballistic step that is the same for every particle.
struct FreeFlightCoefficients {
    FreeFlightCoefficients(const glm::dvec3& acceleration, double drag, double seconds);

    float velocityDecay;
    float velocityFactor;
    glm::vec3 displacement;   ///< Added to the position.
    glm::vec3 velocityChange; ///< Added to the velocity.
    float arcMargin;          ///< How far the trajectory may stray from a straight line.
};

/// The particles that one parallel task steps.
constexpr std::size_t freeFlightGrain = 16'384;

/// Steps a chunk of the pool with SIMD. Particles that fail the broad-phase test are left unchanged
/// and listed in `candidates`, for exact collision. Every SIMD target gives the same bits.
void advanceFreeFlight(ParticlePool& pool, Chunk chunk, const FreeFlightCoefficients& flight,
                       const BroadPhase& broadPhase, std::vector<std::size_t>& candidates);

/// The same with nothing to collide with. Returns `ParticlePool::needsRemainders` for the chunk.
bool advanceUnobstructed(ParticlePool& pool, Chunk chunk, const FreeFlightCoefficients& flight);

/// The broad-phase test alone, for a batch that an integrator has moved.
void findCollisionCandidates(const dynamics::KinematicBatch& from,
                             const dynamics::KinematicBatch& to, const BroadPhase& broadPhase,
                             const dynamics::FloatBatch& arcMargin,
                             std::vector<std::size_t>& nearby);

} // namespace ember::particles
