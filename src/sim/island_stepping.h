#pragma once

#include "sim/island_state.h"

namespace ember::sim {

/// Takes one step of each island that has not reached `step`. A small island takes longer to load
/// from memory than to step, so they are prefetched together.
void stepIslandsBefore(std::int64_t step, std::span<IslandState> states,
                       std::span<const CompiledIsland> plans, const model::Document& document);

} // namespace ember::sim
