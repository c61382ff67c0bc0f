#pragma once

#include "kinds/particles/trail_history.h"

namespace ember::particles {

/// Builds the particle trails, ribbons or strands that the emitter has. `instances` must have been
/// built from `pool`.
sim::Ribbons buildTrails(const ParticlePool& pool, std::span<const OrphanedTrail> orphans,
                         const sim::InstanceBatch& instances, const sim::EvalContext& context,
                         std::int64_t recordedStep);

} // namespace ember::particles
