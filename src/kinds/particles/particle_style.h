#pragma once

#include "kinds/particles/emitter.h"
#include "sim/eval_context.h"

namespace ember::particles {

/// A batch with the emitter's style but no effect material or generated mesh. Its arrays are sized
/// for `count` instances, and not filled. `emitter` holds the settings at the context's time.
sim::InstanceBatch allocateParticleInstances(std::size_t count, const Emitter& emitter,
                                             const sim::EvalContext& context);

} // namespace ember::particles
