#include "sim/island_stepping.h"

namespace ember::sim {

void stepIslandsBefore(std::int64_t step, std::span<IslandState> states,
                       std::span<const CompiledIsland> plans, const model::Document& document) {
    // Each loop follows one more pointer, for all the islands at once.
    for (const IslandState& state : states)
        state.prefetchMemberList();
    for (const IslandState& state : states)
        state.prefetchMembers();
    for (std::size_t i = 0; i < states.size(); ++i)
        states[i].prefetchRecords(plans[i]);

    for (std::size_t i = 0; i < states.size(); ++i) {
        // Arrays are asked for twice, since many lines are dropped the first time.
        states[i].prefetchArrays();
        if (i + 1 < states.size())
            states[i + 1].prefetchArrays();
        if (states[i].step() < step)
            states[i].advance(plans[i], document);
    }
}

} // namespace ember::sim
