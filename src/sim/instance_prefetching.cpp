#include "sim/instance.h"

namespace ember::sim {

void Instance::prefetch(const Upcoming& upcoming) {
    const auto firstIslandOf = [](const Instance* instance) {
        return instance && !instance->states_.empty() ? instance->states_.data() : nullptr;
    };
    if (const Instance* furthest = upcoming[4]) {
        prefetchFirstBytes<sizeof(IslandState)>(furthest->states_.data());
        prefetchFirstBytes<sizeof(model::Document)>(furthest->document_.get());
        prefetchFirstBytes<sizeof(InputHistory) - sizeof(InfluenceCache)>(furthest->history_.get());
    }
    if (const IslandState* island = firstIslandOf(upcoming[3]))
        island->prefetchMemberList();
    if (const IslandState* island = firstIslandOf(upcoming[2]))
        island->prefetchMembers();

    // The arrays are asked for twice, since many lines are dropped the first time.
    for (const Instance* nearest : {upcoming[0], upcoming[1]}) {
        if (const IslandState* island = firstIslandOf(nearest))
            island->prefetchArrays();
    }
}

} // namespace ember::sim
