#pragma once

#include "algo/dynamics/lanes.h"
#include "core/parallel.h"
#include "kinds/particles/pool.h"

namespace ember {

/// Conservative bounds for testing quickly whether a particle may have collided within a step.
struct Hazards {
    /// A plane at the start and end of the step. A point's height is its dot product with `xyz`,
    /// plus `w`.
    struct Plane {
        glm::vec4 begin;
        glm::vec4 end;
        float margin;
    };

    struct Box {
        glm::vec3 low;
        glm::vec3 high;
    };

    std::vector<Plane> planes;
    std::vector<Box> boxes;

    bool empty() const { return planes.empty() && boxes.empty(); }
};

/// The coefficients of one ballistic step that is the same for every particle.
struct FreeFlight {
    float decay;
    float reach;
    glm::vec3 fall; ///< Added to the position.
    glm::vec3 gain; ///< Added to the velocity.
    float slack;    ///< How far the trajectory may stray from a straight line.
};

/// Steps a chunk of the pool with SIMD. Particles that fail the broad-phase test are left unchanged
/// and listed in `candidates`, for exact collision. Every SIMD target gives the same bits.
void flyFreely(Pool& pool, Chunk chunk, const FreeFlight& flight, const Hazards& hazards,
               std::vector<std::size_t>& heldBack);

/// The broad-phase test alone, for a batch that an integrator has moved.
void findNearHazards(const Motions& from, const Motions& to, const Hazards& hazards,
                     const Lane& slack, std::vector<std::size_t>& near);

} // namespace ember
