#pragma once

#include "tests/support/characters.h"

#include <fmt/format.h>

namespace ember::test {

/// A character "e" at the origin, facing −Z, and the state machine "m" that drives it.
inline DocumentPtr driven(const std::string& machine, const std::vector<std::string>& changes = {},
                          const std::string& others = {}) {
    return withAll(
        scene(fmt::format(R"({{"id": "e", "kind": "character", "rig": "extra", "machine": "m"}},
        {{"id": "m", "kind": "machine", {}}}{})",
                          machine, others)),
        changes);
}

inline std::string after(double seconds, const char* from, const char* to, const char* more = "") {
    return fmt::format(R"({{"from": "{}", "to": "{}", "conditions": [{{"seconds": {}}}]{}}})", from,
                       to, seconds, more);
}

inline std::vector<std::string> statesUntil(const DocumentPtr& document, double seconds,
                                            const ObjectId& id = "e") {
    const Journal journal = puppetOf(frameAt(document, seconds), id).journal;
    std::vector<std::string> states;
    for (const Episode* episode : episodesOf(journal))
        states.push_back(episode->states.back());
    return states;
}

} // namespace ember::test
