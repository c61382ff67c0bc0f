#pragma once

#include "model/object.h"

namespace ember {

struct Episode;

/// The history of an agent's state machine, as a linked list that starts at the latest visit.
/// Checkpoints share the common tail.
using Journal = std::shared_ptr<const Episode>;

/// One period that an agent spent in a state.
struct Episode {
    /// When a history reaches this length, its older half is dropped.
    static constexpr std::size_t mostKept = 2000;

    Ticks begin = 0;
    std::vector<std::string> states{};       ///< The active states, outermost first.
    std::optional<std::size_t> transition{}; ///< The index of the transition that led here.
    std::vector<std::string> reasons{};      ///< What caused the change, then the values behind it.

    Journal previous{};
    std::size_t count = 1;
};

Journal continued(const Journal& journal, Episode episode);

/// The innermost active state; empty if there is none.
std::string stateIn(const Journal& journal);

/// The fraction of `span` that was spent in a state or any of its substates.
double shareIn(const Journal& journal, const std::string& state, Interval span);

/// The visits, earliest first.
std::vector<const Episode*> episodesOf(const Journal& journal);

/// The state histories of one object's agents.
struct ObjectJournals {
    std::vector<Journal> byAgent;
    Ticks until = 0; ///< The time up to which the histories are known.
};

using Journals = std::map<ObjectId, ObjectJournals>;

} // namespace ember
