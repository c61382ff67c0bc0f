#include "kinds/particles/bursts.h"

namespace ember::particles {
namespace {

constexpr std::uint64_t idsPerBurst = std::uint64_t{1} << 40U;

/// Fires the cycles of one entry in an emitter's burst list.
struct BurstPlayer {
    const Burst& burst;
    std::size_t index;
    const BirthCallback& onBirth;

    bool fire(std::int64_t cycle, Ticks time) const {
        for (std::int64_t i = 0; i < burst.count; ++i) {
            const auto number = static_cast<std::uint64_t>(cycle * burst.count + i);
            if (!onBirth((index + 1) * idsPerBurst + number % idsPerBurst, time))
                return false;
        }
        return true;
    }

    /// Calls `visit(cycle, time)` for each cycle in `window`, until it returns false.
    template <class Visit>
    bool forEachCycle(Ticks origin, Interval window, bool includesPrewarm, Visit visit) const {
        const Ticks first = origin + toTicks(burst.time);
        const Ticks interval = toTicks(burst.interval);
        std::int64_t cycle = floorDivide(window.begin - first, interval) + 1;
        if (!includesPrewarm)
            cycle = std::max<std::int64_t>(cycle, 0);
        for (; first + cycle * interval <= window.end &&
               (burst.repeats == 0 || cycle < burst.repeats);
             ++cycle) {
            if (!visit(cycle, first + cycle * interval))
                return false;
        }
        return true;
    }

    /// Time is scaled about the start of the loop period, as it is for keys that loop with the
    /// scene.
    bool fireInfinite(const Loop& loop, Interval window) const {
        const std::int64_t cycles = loop.wholeCyclesFor(burst.interval);
        const Rate fittedRate = Rate::fromCount(cycles, loop.period.length());
        const Ticks first =
            loop.period.begin + toTicks((burst.time - toSeconds(loop.period.begin)) /
                                        loop.speedScaleFor(burst.interval));
        for (std::int64_t cycle = fittedRate.indexAt(window.begin - first) + 1;
             first + fittedRate.timeOf(cycle) <= window.end; ++cycle) {
            if (!fire(cycle - floorDivide(cycle, cycles) * cycles,
                      first + fittedRate.timeOf(cycle)))
                return false;
        }
        return true;
    }

    /// In each iteration, fires the cycles that are in the loop period or whose particles live into
    /// it.
    bool fireEachIteration(const Loop& loop, Ticks lifetime, Interval window) const {
        const Ticks length = loop.period.length();
        for (std::int64_t iteration = loop.iterationAt(window.begin);
             iteration <= loop.iterationAt(window.end + lifetime); ++iteration) {
            const Interval baseWindow{
                std::max(window.begin - iteration * length, loop.period.begin - lifetime),
                std::min(window.end - iteration * length, loop.period.end - 1)};
            if (!forEachCycle(0, baseWindow, false, [&](std::int64_t cycle, Ticks time) {
                    return fire(cycle, time + iteration * length);
                }))
                return false;
        }
        return true;
    }

    /// Fires every cycle before the end of the loop period at once, when emission starts.
    bool fireOnce(const Loop& loop, Interval window) const {
        const Ticks start = loop.emissionInterval.begin + 1;
        return start <= window.begin || start > window.end ||
               forEachCycle(0, {distantPast, loop.period.end - 1}, false,
                            [&](std::int64_t cycle, Ticks) { return fire(cycle, start); });
    }
};

} // namespace

void forEachBurstBirth(const Emitter& emitter, Ticks origin, Interval window,
                       const BirthCallback& onBirth) {
    for (std::size_t i = 0; i < emitter.bursts.size(); ++i) {
        const Burst& burst = emitter.bursts[i];
        const BurstPlayer player{burst, i, onBirth};

        // An infinite burst that starts within its first interval also fires during the prewarm.
        const bool includesPrewarm =
            burst.repeats == 0 && burst.time < burst.interval && !emitter.triggerOnly;
        if (!player.forEachCycle(
                origin, window, includesPrewarm,
                [&](std::int64_t cycle, Ticks time) { return player.fire(cycle, time); }))
            return;
    }
}

void forEachLoopedBurstBirth(const model::Document& document, const model::Object& object,
                             Interval window, const BirthCallback& onBirth) {
    const auto& emitter = object.stored<Emitter>();
    const Loop loop = document.loop().value();
    bool hasRoom = window.length() > 0;
    for (std::size_t i = 0; i < emitter.bursts.size() && hasRoom; ++i) {
        const BurstPlayer player{emitter.bursts[i], i, onBirth};
        if (emitter.bursts[i].repeats == 0)
            hasRoom = player.fireInfinite(loop, window);
        else if (isPermanent(document, emitter))
            hasRoom = player.fireOnce(loop, window);
        else
            hasRoom = player.fireEachIteration(loop, maxLifetimeOf(object), window);
    }
}

bool isPermanent(const model::Document& document, const Emitter& emitter) {
    // A particle that merely outlives a short scene is still part of a passing effect.
    constexpr double minPermanentSeconds = 60;
    return emitter.lifetime.min >= std::max(document.settings().duration, minPermanentSeconds);
}

std::vector<Ticks> loopedTimesOf(Ticks time, Ticks duration, const Loop& loop, Interval window) {
    std::vector<Ticks> times;
    if (time >= loop.period.end || time + duration <= loop.period.begin)
        return times;
    const Ticks length = loop.period.length();
    for (Ticks repeat = time + (floorDivide(window.begin - time, length) + 1) * length;
         repeat <= window.end; repeat += length)
        times.push_back(repeat);
    return times;
}

Ticks burstSequenceLength(const Emitter& emitter) {
    Ticks last = 0;
    for (const Burst& burst : emitter.bursts) {
        const double seconds = burst.time + static_cast<double>(burst.repeats - 1) * burst.interval;
        last = std::max(last,
                        burst.repeats == 0 || seconds > maxSceneSeconds
                            ? distantFuture
                            : toTicks(burst.time) + (burst.repeats - 1) * toTicks(burst.interval));
    }
    return last;
}

Ticks maxLifetimeOf(const model::Object& object) {
    // Handles and modifiers can take a curve past its keys.
    constexpr double overshoot = 1.5;
    double seconds = object.stored<Emitter>().lifetime.max;
    for (const auto& [path, channel] : object.channels()) {
        if (channel.propertyPath.root().key != "lifetime")
            continue;
        for (const curves::Key& key : channel.track->keys())
            seconds = std::max(seconds, overshoot * key.value.x);
    }
    return toTicks(std::min(seconds, maxSceneSeconds)) + 1;
}

} // namespace ember::particles
