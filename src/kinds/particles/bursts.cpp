#include "kinds/particles/bursts.h"

namespace ember {
namespace {

constexpr std::uint64_t idsPerBurst = std::uint64_t{1} << 40U;

/// Fires the cycles of one entry in an emitter's burst list.
struct Volley {
    const Burst& burst;
    std::size_t index;
    const Bear& bear;

    bool fire(std::int64_t cycle, Ticks time) const {
        for (std::int64_t i = 0; i < burst.count; ++i) {
            const auto number = static_cast<std::uint64_t>(cycle * burst.count + i);
            if (!bear((index + 1) * idsPerBurst + number % idsPerBurst, time))
                return false;
        }
        return true;
    }

    /// Calls `visit(cycle, time)` for each cycle in `window`, until it returns false.
    template <class Act>
    bool forEachCycle(Ticks origin, Interval window, bool hasPast, Act act) const {
        const Ticks first = origin + toTicks(burst.time);
        const Ticks interval = toTicks(burst.interval);
        std::int64_t cycle = floorDivide(window.begin - first, interval) + 1;
        if (!hasPast)
            cycle = std::max<std::int64_t>(cycle, 0);
        for (; first + cycle * interval <= window.end &&
               (burst.repeats == 0 || cycle < burst.repeats);
             ++cycle) {
            if (!act(cycle, first + cycle * interval))
                return false;
        }
        return true;
    }

    /// Time is scaled about the start of the loop period, as it is for keys that loop with the
    /// scene.
    bool fireEndlessly(const Loop& loop, Interval window) const {
        const std::int64_t cycles = loop.cyclesOf(burst.interval);
        const Rate paced = Rate::filling(cycles, loop.lap.length());
        const Ticks first = loop.lap.begin + toTicks((burst.time - toSeconds(loop.lap.begin)) /
                                                     loop.paceOf(burst.interval));
        for (std::int64_t cycle = paced.indexAt(window.begin - first) + 1;
             first + paced.timeOf(cycle) <= window.end; ++cycle) {
            if (!fire(cycle - floorDivide(cycle, cycles) * cycles, first + paced.timeOf(cycle)))
                return false;
        }
        return true;
    }

    /// In each iteration, fires the cycles that are in the loop period or whose particles live into
    /// it.
    bool fireInEachLap(const Loop& loop, Ticks life, Interval window) const {
        const Ticks length = loop.lap.length();
        for (std::int64_t lap = loop.lapOf(window.begin); lap <= loop.lapOf(window.end + life);
             ++lap) {
            const Interval once{std::max(window.begin - lap * length, loop.lap.begin - life),
                                std::min(window.end - lap * length, loop.lap.end - 1)};
            if (!forEachCycle(0, once, false, [&](std::int64_t cycle, Ticks time) {
                    return fire(cycle, time + lap * length);
                }))
                return false;
        }
        return true;
    }

    /// Fires every cycle before the end of the loop period at once, when emission starts.
    bool fireOnce(const Loop& loop, Interval window) const {
        const Ticks start = loop.emitting.begin + 1;
        return start <= window.begin || start > window.end ||
               forEachCycle(0, {always, loop.lap.end - 1}, false,
                            [&](std::int64_t cycle, Ticks) { return fire(cycle, start); });
    }
};

} // namespace

void forEachBurstBirth(const Emitter& emitter, Ticks origin, Interval window, const Bear& bear) {
    for (std::size_t i = 0; i < emitter.bursts.size(); ++i) {
        const Burst& burst = emitter.bursts[i];
        const Volley volley{burst, i, bear};

        // An infinite burst that starts within its first interval also fires during the prewarm.
        const bool hasPast =
            burst.repeats == 0 && burst.time < burst.interval && !emitter.triggerOnly;
        if (!volley.forEachCycle(origin, window, hasPast, [&](std::int64_t cycle, Ticks time) {
                return volley.fire(cycle, time);
            }))
            return;
    }
}

void forEachLoopedBurstBirth(const Document& document, const Object& object, Interval window,
                             const Bear& bear) {
    const auto& emitter = object.stored<Emitter>();
    const Loop loop = document.loop().value();
    bool hasRoom = window.length() > 0;
    for (std::size_t i = 0; i < emitter.bursts.size() && hasRoom; ++i) {
        const Volley volley{emitter.bursts[i], i, bear};
        if (emitter.bursts[i].repeats == 0)
            hasRoom = volley.fireEndlessly(loop, window);
        else if (isPermanent(document, emitter))
            hasRoom = volley.fireOnce(loop, window);
        else
            hasRoom = volley.fireInEachLap(loop, longestLife(object), window);
    }
}

bool isPermanent(const Document& document, const Emitter& emitter) {
    // A particle that merely outlives a short scene is still part of a passing effect.
    constexpr double leastSeconds = 60;
    return emitter.lifetime.min >= std::max(document.settings().duration, leastSeconds);
}

std::vector<Ticks> repeatsOf(Ticks time, Ticks lasts, const Loop& loop, Interval window) {
    std::vector<Ticks> times;
    if (time >= loop.lap.end || time + lasts <= loop.lap.begin)
        return times;
    const Ticks length = loop.lap.length();
    for (Ticks again = time + (floorDivide(window.begin - time, length) + 1) * length;
         again <= window.end; again += length)
        times.push_back(again);
    return times;
}

Ticks runLength(const Emitter& emitter) {
    Ticks last = 0;
    for (const Burst& burst : emitter.bursts) {
        const double seconds = burst.time + static_cast<double>(burst.repeats - 1) * burst.interval;
        last = std::max(last,
                        burst.repeats == 0 || seconds > longestSeconds
                            ? never
                            : toTicks(burst.time) + (burst.repeats - 1) * toTicks(burst.interval));
    }
    return last;
}

Ticks longestLife(const Object& object) {
    // Handles and modifiers can take a curve past its keys.
    constexpr double overshoot = 1.5;
    double seconds = object.stored<Emitter>().lifetime.max;
    for (const auto& [path, channel] : object.channels()) {
        if (channel.slot.root().key != "lifetime")
            continue;
        for (const Key& key : channel.track->keys())
            seconds = std::max(seconds, overshoot * key.value.x);
    }
    return toTicks(std::min(seconds, longestSeconds)) + 1;
}

} // namespace ember
