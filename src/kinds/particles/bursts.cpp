#include "kinds/particles/bursts.h"

#include <fmt/format.h>

namespace ember::particles {
namespace {

constexpr std::uint64_t idsPerBurst = std::uint64_t{1} << 40U;

/// More than the largest count of a burst.
constexpr std::int64_t idsPerKeyedCycle = 20'000'003;

/// Fires the cycles of one entry in an emitter's burst list.
struct BurstPlayer {
    BurstPlayer(const model::Object& object, std::size_t burstIndex, const BirthCallback& callback)
        : emitter(object.stored<Emitter>()), burst(emitter.bursts[burstIndex]), index(burstIndex),
          cycleCount(cycleCountOf(emitter, burst)), onBirth(callback) {
        if (object.isKeyed(&Emitter::bursts)) {
            const auto channel = object.channels().find(fmt::format("bursts.{}.count", index));
            keyedCount = channel == object.channels().end() ? nullptr : &channel->second;
        }
    }

    const Emitter& emitter;
    const Burst& burst;
    std::size_t index;
    std::optional<std::int64_t> cycleCount;
    const BirthCallback& onBirth;
    const model::Channel* keyedCount = nullptr;

    std::int64_t countAt(Ticks time) const {
        return keyedCount ? std::llround(keyedCount->propertyPath.property().clamped(
                                keyedCount->track->valueAt(time).x))
                          : burst.count;
    }

    /// An infinite burst that starts within its first interval also fires during the prewarm.
    bool firesInPrewarm() const {
        return burst.repeats == 0 && burst.time < burst.interval && !emitter.triggerOnly &&
               emitter.start == 0;
    }

    bool fire(std::int64_t cycle, Ticks time) const {
        const std::int64_t count = countAt(time);
        const std::int64_t first = cycle * (keyedCount ? idsPerKeyedCycle : burst.count);
        for (std::int64_t i = 0; i < count; ++i) {
            if (!onBirth((index + 1) * idsPerBurst +
                             static_cast<std::uint64_t>(first + i) % idsPerBurst,
                         time))
                return false;
        }
        return true;
    }

    /// Calls `visit(cycle, time)` for each cycle in `window`, until it returns false.
    template <class Visit>
    bool forEachCycle(Ticks origin, Interval window, bool includesPrewarm, Visit visit) const {
        const Ticks first = origin + toTicks(emitter.start) + toTicks(burst.time);
        const Ticks interval = toTicks(burst.interval);
        std::int64_t cycle = floorDivide(window.begin - first, interval) + 1;
        if (!includesPrewarm)
            cycle = std::max<std::int64_t>(cycle, 0);
        for (; first + cycle * interval <= window.end && (!cycleCount || cycle < *cycleCount);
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
        const Ticks first = loop.period.begin +
                            toTicks((emitter.start + burst.time - toSeconds(loop.period.begin)) /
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

void forEachBurstBirth(const model::Object& object, Ticks origin, Interval window,
                       const BirthCallback& onBirth) {
    const auto& emitter = object.stored<Emitter>();
    for (std::size_t i = 0; i < emitter.bursts.size(); ++i) {
        const BurstPlayer player(object, i, onBirth);
        if (!player.forEachCycle(
                origin, window, player.firesInPrewarm(),
                [&](std::int64_t cycle, Ticks time) { return player.fire(cycle, time); }))
            return;
    }
}

double countBurstBirths(const model::Object& object, Interval window) {
    const BirthCallback none;
    double births = 0;
    for (std::size_t i = 0; i < object.stored<Emitter>().bursts.size(); ++i) {
        const BurstPlayer player(object, i, none);
        player.forEachCycle(0, window, player.firesInPrewarm(), [&](std::int64_t, Ticks time) {
            births += static_cast<double>(player.countAt(time));
            return true;
        });
    }
    return births;
}

void forEachLoopedBurstBirth(const model::Document& document, const model::Object& object,
                             Interval window, const BirthCallback& onBirth) {
    const auto& emitter = object.stored<Emitter>();
    const Loop loop = document.loop().value();
    bool hasRoom = window.length() > 0;
    for (std::size_t i = 0; i < emitter.bursts.size() && hasRoom; ++i) {
        const BurstPlayer player(object, i, onBirth);
        if (!player.cycleCount)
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

std::optional<std::int64_t> cycleCountOf(const Emitter& emitter, const Burst& burst) {
    if (emitter.duration == 0)
        return burst.repeats == 0 ? std::nullopt : std::optional(burst.repeats);
    const std::int64_t fitting =
        std::max<std::int64_t>(0, floorDivide(toTicks(emitter.duration) - toTicks(burst.time) - 1,
                                              toTicks(burst.interval)) +
                                      1);
    return burst.repeats == 0 ? fitting : std::min(burst.repeats, fitting);
}

Ticks burstSequenceLength(const Emitter& emitter) {
    Ticks last = 0;
    for (const Burst& burst : emitter.bursts) {
        const std::optional<std::int64_t> cycles = cycleCountOf(emitter, burst);
        if (!cycles ||
            burst.time + static_cast<double>(*cycles - 1) * burst.interval > maxSceneSeconds)
            return distantFuture;
        if (*cycles > 0)
            last = std::max(last, toTicks(burst.time) + (*cycles - 1) * toTicks(burst.interval));
    }
    return toTicks(emitter.start) + last;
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

        // A driver has no keys, so its first minute is sampled.
        for (int i = 0; channel.track->function() && i < 240; ++i)
            seconds =
                std::max(seconds, overshoot * channel.track->valueAt(i * ticksPerSecond / 4).x);
    }
    return toTicks(std::min(seconds, maxSceneSeconds)) + 1;
}

} // namespace ember::particles
