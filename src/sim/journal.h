#pragma once

#include "model/object.h"

namespace ember {

struct Episode;

/// The latest episode of an agent's state machine, which leads back to the rest. Checkpoints share
/// what they have in common.
using Journal = std::shared_ptr<const Episode>;

/// A stay in one state.
struct Episode {
    /// Past this many, the older half is forgotten.
    static constexpr std::size_t mostKept = 2000;

    Ticks begin = 0;
    std::vector<std::string> states{};       ///< From the outermost inwards.
    std::optional<std::size_t> transition{}; ///< The one that led here, in the machine's list.
    std::vector<std::string> reasons{};      ///< What happened, and then the values that made it.

    Journal previous{};
    std::size_t count = 1;
};

Journal continued(const Journal& journal, Episode episode);

/// The innermost; empty if there is none.
std::string stateIn(const Journal& journal);

/// The share of `span` that was spent in a state, or in any within it.
double shareIn(const Journal& journal, const std::string& state, Interval span);

/// The earliest first.
std::vector<const Episode*> episodesOf(const Journal& journal);

struct ObjectJournals {
    std::vector<Journal> byAgent;
    Ticks until = 0; ///< How far they are known.
};

using Journals = std::map<ObjectId, ObjectJournals>;

} // namespace ember
