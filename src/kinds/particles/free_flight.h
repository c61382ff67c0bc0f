#pragma once

#include "algo/dynamics/lanes.h"
#include "core/parallel.h"
#include "kinds/particles/pool.h"

namespace ember {

/// Rough, quick tests for whether a particle can have touched a collider within a step.
struct Hazards {
    /// A point's height above one is its dot product with `xyz`, plus `w`.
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

/// One step of flight, the same for every particle.
struct FreeFlight {
    float decay;
    float reach;
    glm::vec3 fall; ///< Added to the position.
    glm::vec3 gain; ///< Added to the velocity.
    float slack;    ///< How far the way may stray from a straight line.
};

/// Steps a chunk of the pool with SIMD. Particles that come near a hazard are left as they were
/// and listed in `heldBack`, for exact contact. Every SIMD target gives the same bits.
void flyFreely(Pool& pool, Chunk chunk, const FreeFlight& flight, const Hazards& hazards,
               std::vector<std::size_t>& heldBack);

/// The same test alone, for a batch that has been moved some other way.
void findNearHazards(const Motions& from, const Motions& to, const Hazards& hazards,
                     const Lane& slack, std::vector<std::size_t>& near);

} // namespace ember
