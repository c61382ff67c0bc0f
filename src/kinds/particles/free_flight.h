#pragma once

#include "core/parallel.h"
#include "kinds/particles/pool.h"

namespace ember {

/// The plane of a collider at the start and the end of a step. A point's height above one is
/// its dot product with `xyz`, plus `w`.
struct Barrier {
    glm::vec4 begin;
    glm::vec4 end;
    float margin; ///< A particle that stays further away than this cannot have touched it.
};

/// One step of flight, the same for every particle.
struct FreeFlight {
    float decay;
    float reach;
    glm::vec3 fall; ///< Added to the position.
    glm::vec3 gain; ///< Added to the velocity.
    std::vector<Barrier> barriers;
};

/// Steps a chunk of the pool with SIMD. Particles that come near a barrier are left as they were
/// and listed in `heldBack`, for exact contact. Every SIMD target gives the same bits.
void flyFreely(Pool& pool, Chunk chunk, const FreeFlight& flight,
               std::vector<std::size_t>& heldBack);

} // namespace ember
