#pragma once

#include "model/object.h"

namespace ember::sim {

struct StateVisit;

/// The history of an agent's state machine, as a linked list that starts at the latest visit.
/// Checkpoints share the common tail.
using StateHistory = std::shared_ptr<const StateVisit>;

/// One period that an agent spent in a state.
struct StateVisit {
    /// When a history reaches this length, its older half is dropped.
    static constexpr std::size_t maxVisits = 2000;

    Ticks begin = 0;
    std::vector<std::string> states{};       ///< The active states, outermost first.
    std::optional<std::size_t> transition{}; ///< The index of the transition that led here.
    std::vector<std::string> reasons{};      ///< What caused the change, then the values behind it.

    StateHistory previous{};
    std::size_t count = 1;
};

StateHistory appendVisit(const StateHistory& history, StateVisit visit);

/// The innermost active state; empty if there is none.
std::string currentStateOf(const StateHistory& history);

/// The fraction of `span` that was spent in a state or any of its substates.
double fractionInState(const StateHistory& history, const std::string& state, Interval span);

/// The visits, earliest first.
std::vector<const StateVisit*> visitsOf(const StateHistory& history);

/// The state histories of one object's agents.
struct ObjectStateHistories {
    std::vector<StateHistory> byAgent; ///< By id. It is null for an agent that has been removed.

    Ticks until = 0; ///< The time up to which the histories are known.
};

using StateHistories = std::map<model::ObjectId, ObjectStateHistories>;

} // namespace ember::sim
