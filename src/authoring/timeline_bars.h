#pragma once

#include "authoring/tools.h"
#include "model/key_edits.h"
#include "sim/capabilities.h"

namespace ember::authoring {

/// An object's bar. That of a group, or of any other parent, spans the bars under it.
struct TimelineBar {
    sim::EmissionTiming timing;
    std::vector<BurstTick> bursts{};
    bool isSummary = false;
};

using TimelineBars = std::map<model::ObjectId, TimelineBar>;

/// `document` must be resolved.
TimelineBars findTimelineBars(const AuthoringRegistry& registry, const model::Document& document);

/// A whole bar, or one of its bursts.
struct BarItem {
    model::ObjectId object;
    std::optional<std::size_t> burst{};

    bool operator==(const BarItem&) const = default;
    bool operator<(const BarItem& other) const {
        return std::tie(object, burst) < std::tie(other.object, other.burst);
    }
};

using BarSelection = std::set<BarItem>;

/// The items that `bars` has.
BarSelection existingBarItems(const TimelineBars& bars, BarSelection items);

/// The earliest time of the items; `distantFuture` if there are none.
Ticks earliestTimeOf(const TimelineBars& bars, const BarSelection& items);

/// The keys that go with the items: an emitter's own, and those of everything in a group.
model::KeySelection keysCarriedBy(const model::Document& document, const TimelineBars& bars,
                                  const BarSelection& items);

/// Takes the items to new times, without their keys. `newTimeOf` must stretch time by `factor`,
/// apart from any snapping. `bars` are those from before the edit.
void retimeBars(const AuthoringRegistry& registry, model::Document& document,
                const TimelineBars& bars, const BarSelection& items,
                const std::function<Ticks(Ticks)>& newTimeOf, double factor);

/// Removes the bursts among the items.
void removeBursts(const AuthoringRegistry& registry, model::Document& document,
                  const BarSelection& items);

} // namespace ember::authoring
