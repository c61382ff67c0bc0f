#include "authoring/timeline_bars.h"

#include "model/curve_edits.h"
#include "model/object_edits.h"

#include <algorithm>

namespace ember::authoring {
namespace {

sim::EmissionTiming spanning(const sim::EmissionTiming& a, const sim::EmissionTiming& b) {
    const Ticks end = std::max(a.end, b.end);
    return {std::min(a.start, b.start), end, std::max(a.finish(), b.finish()) - end};
}

/// Each object that the items' whole bars move, and whether it is moved as part of a group.
std::map<model::ObjectId, bool> objectsMovedBy(const model::Document& document,
                                               const TimelineBars& bars,
                                               const BarSelection& items) {
    std::map<model::ObjectId, bool> moved;
    model::ObjectIds groups;
    for (const BarItem& item : items) {
        if (!item.burst && bars.at(item.object).isSummary)
            groups.push_back(item.object);
        else if (!item.burst)
            moved[item.object] = false;
    }
    for (const model::ObjectPtr& object : model::withDescendants(document, groups))
        moved[object->id] = true;
    return moved;
}

} // namespace

TimelineBars findTimelineBars(const AuthoringRegistry& registry, const model::Document& document) {
    TimelineBars bars;
    for (const model::ObjectPtr& object : document.objects()) {
        if (const auto* editor = registry.toolOf<BarEditor>(object->kind()))
            bars[object->id] = {
                sim::capabilityOf<sim::TimedEmitter>(*object)->emissionTiming(document, *object),
                editor->burstTicks(*object)};
    }

    for (const auto& [id, bar] : TimelineBars(bars)) {
        for (const model::Object* parent = document.parentOf(document.at(id));
             parent && !bar.timing.waitsForTrigger; parent = document.parentOf(*parent)) {
            TimelineBar& summary =
                bars.try_emplace(parent->id, TimelineBar{bar.timing, {}, true}).first->second;
            if (summary.isSummary)
                summary.timing = spanning(summary.timing, bar.timing);
        }
    }
    return bars;
}

BarSelection existingBarItems(const TimelineBars& bars, BarSelection items) {
    std::erase_if(items, [&](const BarItem& item) {
        const auto bar = bars.find(item.object);
        return bar == bars.end() || (item.burst && *item.burst >= bar->second.bursts.size());
    });
    return items;
}

Ticks earliestTimeOf(const TimelineBars& bars, const BarSelection& items) {
    Ticks earliest = distantFuture;
    for (const BarItem& item : items) {
        const TimelineBar& bar = bars.at(item.object);
        earliest = std::min(earliest, item.burst ? bar.bursts[*item.burst].time : bar.timing.start);
    }
    return earliest;
}

model::KeySelection keysCarriedBy(const model::Document& document, const TimelineBars& bars,
                                  const BarSelection& items) {
    model::KeySelection keys;
    for (const auto& [id, isInGroup] : objectsMovedBy(document, bars, items)) {
        // The bar of a trigger-only emitter counts from each event, and its keys do not.
        if (!isInGroup && bars.at(id).timing.waitsForTrigger)
            continue;
        for (const auto& [path, channel] : document.at(id).channels())
            keys[{id, path}] = model::keyTimesOf(*channel.track);
    }
    return keys;
}

void retimeBars(const AuthoringRegistry& registry, model::Document& document,
                const TimelineBars& bars, const BarSelection& items,
                const std::function<Ticks(Ticks)>& newTimeOf, double factor) {
    const std::map<model::ObjectId, bool> moved = objectsMovedBy(document, bars, items);
    for (const auto& entry : moved) {
        const auto* editor = registry.toolOf<BarEditor>(document.at(entry.first).kind());
        if (!editor)
            continue;

        const sim::EmissionTiming& timing = bars.at(entry.first).timing;
        const bool isDelay = entry.second && timing.waitsForTrigger;
        const Ticks start = newTimeOf(timing.start);
        const bool hasEnd = !isDelay && timing.end != distantFuture &&
                            newTimeOf(timing.end) > start && timing.end > timing.start;
        document.modify(entry.first, [&](model::Object& object) {
            if (factor != 1)
                model::retimeValues(object, hasEnd ? toSeconds(newTimeOf(timing.end) - start) /
                                                         toSeconds(timing.end - timing.start)
                                                   : factor);
            if (!isDelay)
                editor->setStart(object, std::clamp<Ticks>(start, 0, toTicks(maxSceneSeconds)));
        });
    }

    for (const BarItem& item : items) {
        if (!item.burst || moved.contains(item.object))
            continue;
        document.modify(item.object, [&, index = *item.burst](model::Object& object) {
            registry.toolOf<BarEditor>(object.kind())
                ->setBurstTime(object, index, newTimeOf(bars.at(item.object).bursts[index].time));
        });
    }
}

void removeBursts(const AuthoringRegistry& registry, model::Document& document,
                  const BarSelection& items) {
    std::for_each(items.rbegin(), items.rend(), [&](const BarItem& item) {
        if (item.burst)
            document.modify(item.object, [&, index = *item.burst](model::Object& object) {
                registry.toolOf<BarEditor>(object.kind())->removeBurst(object, index);
            });
    });
}

} // namespace ember::authoring
