#include "sim/state_history.h"

#include <algorithm>

namespace ember::sim {

StateHistory appendVisit(const StateHistory& history, StateVisit visit) {
    StateHistory past = history;
    if (past && past->count >= StateVisit::maxVisits) {
        const std::vector<const StateVisit*> all = visitsOf(history);
        past = nullptr;
        for (std::size_t i = all.size() / 2; i < all.size(); ++i)
            past = appendVisit(past, *all[i]);
    }
    visit.count = past ? past->count + 1 : 1;
    visit.previous = std::move(past);
    return std::make_shared<const StateVisit>(std::move(visit));
}

std::string currentStateOf(const StateHistory& history) {
    return history && !history->states.empty() ? history->states.back() : "";
}

double fractionInState(const StateHistory& history, const std::string& state, Interval span) {
    Ticks spent = 0;
    Ticks end = span.end;
    for (const StateVisit* visit = history.get(); visit && end > span.begin;
         visit = visit->previous.get()) {
        // The first visit extends back indefinitely.
        const Ticks begin =
            visit->previous ? std::clamp(visit->begin, span.begin, end) : span.begin;
        if (std::ranges::find(visit->states, state) != visit->states.end())
            spent += end - begin;
        end = begin;
    }
    return static_cast<double>(spent) / static_cast<double>(span.length());
}

std::vector<const StateVisit*> visitsOf(const StateHistory& history) {
    std::vector<const StateVisit*> all;
    for (const StateVisit* visit = history.get(); visit; visit = visit->previous.get())
        all.push_back(visit);
    std::reverse(all.begin(), all.end());
    return all;
}

} // namespace ember::sim
