#include "sim/journal.h"

#include <algorithm>

namespace ember {

Journal continued(const Journal& journal, Episode episode) {
    Journal past = journal;
    if (past && past->count >= Episode::mostKept) {
        const std::vector<const Episode*> all = episodesOf(journal);
        past = nullptr;
        for (std::size_t i = all.size() / 2; i < all.size(); ++i)
            past = continued(past, *all[i]);
    }
    episode.count = past ? past->count + 1 : 1;
    episode.previous = std::move(past);
    return std::make_shared<const Episode>(std::move(episode));
}

std::string stateIn(const Journal& journal) {
    return journal && !journal->states.empty() ? journal->states.back() : "";
}

double shareIn(const Journal& journal, const std::string& state, Interval span) {
    Ticks spent = 0;
    Ticks end = span.end;
    for (const Episode* episode = journal.get(); episode && end > span.begin;
         episode = episode->previous.get()) {
        // The first visit extends back indefinitely.
        const Ticks begin =
            episode->previous ? std::clamp(episode->begin, span.begin, end) : span.begin;
        if (std::ranges::find(episode->states, state) != episode->states.end())
            spent += end - begin;
        end = begin;
    }
    return static_cast<double>(spent) / static_cast<double>(span.length());
}

std::vector<const Episode*> episodesOf(const Journal& journal) {
    std::vector<const Episode*> all;
    for (const Episode* episode = journal.get(); episode; episode = episode->previous.get())
        all.push_back(episode);
    std::reverse(all.begin(), all.end());
    return all;
}

} // namespace ember
