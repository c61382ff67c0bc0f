#include "kinds/particles/schedule.h"

namespace ember {
namespace {

constexpr std::uint64_t idsPerBurst = std::uint64_t{1} << 40U;
constexpr std::uint64_t firstDistanceId = std::uint64_t{1} << 51U;
constexpr std::uint64_t firstCausedId = std::uint64_t{1} << 52U;

/// Keyed rates and the emitter's velocity are taken as constant over this many slices of a step.
constexpr int rateSlices = 20;

/// Keeps the sums countable. No budget is nearly as large.
constexpr double mostPerSlice = 1e8;

std::uint64_t causedId(std::uint64_t cause, std::uint64_t index) {
    return firstCausedId + combine(cause, index) % firstCausedId;
}

/// A stream in which particle n is born when a running sum passes n + ½, give or take the jitter.
struct Stream {
    double& sum;
    std::uint64_t firstId;

    void flow(double amount, Interval slice, const Step& step, const Draws& draws,
              Births& births) const {
        if (!(amount > 0))
            return;
        const double before = sum;
        sum += std::min(amount, mostPerSlice);

        const double jitter = step.object.stored<Emitter>().jitter;
        for (auto n = static_cast<std::uint64_t>(before); static_cast<double>(n) < sum; ++n) {
            const std::uint64_t id = firstId + n % firstDistanceId;
            const double due =
                static_cast<double>(n) + 0.5 + jitter * (draws.uniform(id, Draw::Jitter) - 0.5);
            if (due <= before || due > sum)
                continue;
            const Ticks wait = toTicks(toSeconds(slice.length()) * (due - before) / (sum - before));
            const Ticks time = std::clamp(slice.begin + wait, slice.begin + 1, slice.end);
            if (time > step.until || !births.add({id, time}))
                break;
        }
    }
};

/// A jump lays nothing.
double distanceOver(const Step& step, Interval slice) {
    const double distance =
        glm::distance(rigidPose(step.document, step.object, slice.begin).position(),
                      rigidPose(step.document, step.object, slice.end).position());
    return distance > 0 && !jumpsWithin(step.document, step.object, slice) ? distance : 0;
}

/// Calls `bear(id, time)` for each birth in `window` until it says no. Times count from `origin`.
template <class Bear>
void forEachBurstBirth(const Emitter& emitter, Ticks origin, Interval window, Bear bear) {
    std::uint64_t firstId = 0;
    for (const Burst& burst : emitter.bursts) {
        firstId += idsPerBurst;
        const Ticks first = origin + toTicks(burst.time);
        const Ticks interval = toTicks(burst.interval);

        // An endless burst that starts within its first interval has been going on in the pre-roll.
        const bool isEndless = burst.repeats == 0;
        std::int64_t cycle = floorDivide(window.begin - first, interval) + 1;
        if (!isEndless || burst.time >= burst.interval || emitter.triggerOnly)
            cycle = std::max<std::int64_t>(cycle, 0);
        for (; first + cycle * interval <= window.end && (isEndless || cycle < burst.repeats);
             ++cycle) {
            for (std::int64_t i = 0; i < burst.count; ++i) {
                const auto index = static_cast<std::uint64_t>(cycle * burst.count + i);
                if (!bear(firstId + index % idsPerBurst, first + cycle * interval))
                    return;
            }
        }
    }
}

/// From an event to the last burst that it sets off.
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

void playBursts(const Step& step, const Event& event, bool hasPlace, Births& births) {
    forEachBurstBirth(
        step.object.stored<Emitter>(), event.time, {step.whole.begin, step.until},
        [&](std::uint64_t id, Ticks time) {
            return births.add({causedId(event.cause, id), time, hasPlace ? &event : nullptr});
        });
}

} // namespace

void Schedule::addDue(const Step& step, Births& births) {
    const auto& emitter = step.object.stored<Emitter>();
    if (emitter.triggerOnly) {
        addRuns(step, births);
        return;
    }

    addFlowing(step, births);
    const Ticks start = -toTicks(emitter.preRoll);
    forEachBurstBirth(emitter, 0, {std::max(step.whole.begin, start - 1), step.until},
                      [&](std::uint64_t id, Ticks time) {
                          return births.add({id, time});
                      });
}

void Schedule::addCaused(const Step& step, std::span<const Event> events, Births& births) {
    const auto& emitter = step.object.stored<Emitter>();
    const bool playsBursts = emitter.triggerOnly && !emitter.bursts.empty();
    const Ticks length = runLength(emitter);
    for (const Event& event : events) {
        if (playsBursts) {
            playBursts(step, event, true, births);
            if (event.time + length > step.whole.end)
                remember({event, true});
            continue;
        }
        for (std::int64_t i = 0; i < event.count && !births.turnedAway; ++i)
            births.add({causedId(event.cause, i), event.time, &event});
    }
}

void Schedule::addFlowing(const Step& step, Births& births) {
    Emitter emitter = step.object.stored<Emitter>();
    const Ticks begin = std::max(step.whole.begin, -toTicks(emitter.preRoll));
    const bool lays = (emitter.ratePerMetre > 0 || step.object.track("rate_per_metre")) &&
                      moves(step.document, step.object);
    const int slices = lays || step.object.track("rate") ? rateSlices : 1;
    const Draws draws(step.document, step.object);
    for (int i = 0; i < slices; ++i) {
        const Ticks length = step.whole.end - begin;
        const Interval slice{begin + length * i / slices, begin + length * (i + 1) / slices};
        if (slice.length() <= 0)
            continue;
        step.object.moveSettingsTo(slice.middle(), emitter);
        Stream{emitted_, 0}.flow(emitter.rate * toSeconds(slice.length()), slice, step, draws,
                                 births);
        if (lays)
            Stream{travelled_, firstDistanceId}.flow(
                emitter.ratePerMetre * distanceOver(step, slice), slice, step, draws, births);
    }
}

void Schedule::addRuns(const Step& step, Births& births) {
    const auto& emitter = step.object.stored<Emitter>();
    const Ticks length = runLength(emitter);
    std::erase_if(runs_,
                  [&](const Run& run) { return run.event.time + length <= step.whole.begin; });

    std::set<Ticks> marked;
    for (const Marker& marker : step.document.settings().markers) {
        if (!marker.name.empty() && marker.name == emitter.marker &&
            step.includes(toTicks(marker.time)))
            marked.insert(toTicks(marker.time));
    }
    for (const Ticks time : marked)
        remember({{nullptr, time, scramble(time), 0, {}}, false});

    for (const Run& run : runs_)
        playBursts(step, run.event, run.hasPlace, births);
}

void Schedule::remember(Run run) {
    run.event.target = nullptr;
    if (runs_.size() < mostRuns)
        runs_.push_back(run);
    else
        droppedRuns_ = true;
}

} // namespace ember
