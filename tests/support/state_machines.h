#pragma once

#include "tests/support/characters.h"

#include <fmt/format.h>

namespace ember::test {

/// A character "e" at the origin, facing −Z, and the state machine "m" that drives it.
inline model::DocumentPtr sceneWithStateMachine(const std::string& machine,
                                                const std::vector<std::string>& changes = {},
                                                const std::string& others = {}) {
    return withAll(
        scene(fmt::format(R"({{"id": "e", "kind": "character", "rig": "extra", "machine": "m"}},
        {{"id": "m", "kind": "machine", {}}}{})",
                          machine, others)),
        changes);
}

inline std::string timedTransition(double seconds, const char* from, const char* to,
                                   const char* more = "") {
    return fmt::format(R"({{"from": "{}", "to": "{}", "conditions": [{{"seconds": {}}}]{}}})", from,
                       to, seconds, more);
}

inline std::vector<std::string> statesUntil(const model::DocumentPtr& document, double seconds,
                                            const model::ObjectId& id = "e") {
    const sim::StateHistory history =
        skeletonInstanceOf(frameAt(document, seconds), id).stateHistory;
    std::vector<std::string> states;
    for (const sim::StateVisit* visit : sim::visitsOf(history))
        states.push_back(visit->states.back());
    return states;
}

} // namespace ember::test
