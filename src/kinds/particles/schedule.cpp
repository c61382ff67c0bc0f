#include "kinds/particles/schedule.h"

#include "kinds/particles/bursts.h"
#include "sim/instance_inputs.h"

#include <set>
#include <utility>

namespace ember {
namespace {

constexpr std::uint64_t firstDistanceId = std::uint64_t{1} << 51U;
constexpr std::uint64_t firstCausedId = std::uint64_t{1} << 52U;

/// Keyed rates and the emitter's velocity are taken as constant over this many slices of a step.
constexpr int rateSlices = 20;

/// Keeps the totals small enough to count exactly. It is far above any particle limit.
constexpr double mostPerSlice = 1e8;

std::uint64_t causedId(std::uint64_t cause, std::uint64_t index) {
    return firstCausedId + combine(cause, index) % firstCausedId;
}

/// The part of a step in which there may be births.
Interval birthWindow(const Step& step) {
    if (const AppliedInputs* inputs = step.document.inputs(); inputs && !inputs->emitting)
        return {step.until, step.until};
    if (const std::optional<Loop>& loop = step.document.loop())
        return {std::max(step.whole.begin, loop->emitting.begin),
                std::min(step.until, loop->emitting.end)};
    return {std::max(step.whole.begin, -toTicks(step.object.stored<Emitter>().preRoll) - 1),
            step.until};
}
struct Stream {
    double& sum;
    std::uint64_t firstId;

    void flow(double amount, Interval slice, const Step& step, const Draws& draws,
              Births& births) const {
        if (!(amount > 0))
            return;
        const double before = sum;
        sum += std::min(amount, mostPerSlice);

        const Interval window = birthWindow(step);
        const double jitter = step.object.stored<Emitter>().jitter;
        for (auto n = static_cast<std::uint64_t>(before); static_cast<double>(n) < sum; ++n) {
            const std::uint64_t id = firstId + n % firstDistanceId;
            const double due =
                static_cast<double>(n) + 0.5 + jitter * (draws.uniform(id, Draw::Jitter) - 0.5);
            if (due <= before || due > sum)
                continue;
            const Ticks wait = toTicks(toSeconds(slice.length()) * (due - before) / (sum - before));
            const Ticks time = std::clamp(slice.begin + wait, slice.begin + 1, slice.end);
            if (time > window.end || (time > window.begin && !births.add({id, time})))
                break;
        }
    }
};

/// The distance that the emitter travels. It is 0 across a teleport, so no particles are emitted
/// along the way.
double distanceOver(const Step& step, Interval slice) {
    const double distance =
        glm::distance(rigidPose(step.document, step.object, slice.begin).position(),
                      rigidPose(step.document, step.object, slice.end).position());
    return distance > 0 && !jumpsWithin(step.document, step.object, slice) ? distance : 0;
}

/// Calls `visit(slice, byRate, byDistance)` with the particles due in each slice of `interval`.
template <class Flow>
void forEachSlice(const Step& step, Interval interval, Flow flow) {
    Emitter emitter = step.object.stored<Emitter>();
    const bool lays = (emitter.ratePerMetre > 0 || step.object.isKeyed(&Emitter::ratePerMetre)) &&
                      moves(step.document, step.object);
    const int slices = lays || step.object.isKeyed(&Emitter::rate) ? rateSlices : 1;
    for (int i = 0; i < slices; ++i) {
        const Interval slice = interval.slice(i, slices);
        if (slice.length() <= 0)
            continue;
        step.object.moveSettingsTo(slice.middle(), emitter);
        flow(slice, emitter.rate * toSeconds(slice.length()),
             lays ? emitter.ratePerMetre * distanceOver(step, slice) : 0);
    }
}

/// The factor that scales `total` to the nearest whole number, and to at least 1.
double gainToWhole(double total) {
    return total > 0 ? std::max(1.0, std::round(total)) / total : 1;
}

/// The times in this step at which the emitter's marker fires, each paired with the marker's own
/// time on the timeline. The two differ only in a loop.
std::set<std::pair<Ticks, Ticks>> markedTimes(const Step& step) {
    const auto& emitter = step.object.stored<Emitter>();
    const std::optional<Loop>& loop = step.document.loop();
    std::set<std::pair<Ticks, Ticks>> marked;
    for (const Marker& marker : step.document.settings().markers) {
        if (marker.name.empty() || marker.name != emitter.marker)
            continue;
        const Ticks own = toTicks(marker.time);
        if (loop) {
            const Ticks lasts = runLength(emitter) + longestLife(step.object);
            for (const Ticks time : repeatsOf(own, lasts, *loop, birthWindow(step)))
                marked.emplace(time, own);
        } else if (step.includes(own)) {
            marked.emplace(own, own);
        }
    }
    return marked;
}

void playBursts(const Step& step, const Event& event, bool hasPlace, Births& births) {
    forEachBurstBirth(
        step.object.stored<Emitter>(), event.time, {step.whole.begin, step.until},
        [&](std::uint64_t id, Ticks time) {
            return births.add({causedId(event.cause, id), time, hasPlace ? &event : nullptr});
        });
}

} // namespace

void addOnAgents(const Step& step, const std::vector<Body>& agents, const std::vector<Birth>& due,
                 std::deque<Event>& places, Births& births) {
    for (const Birth& birth : due) {
        const auto seconds = static_cast<float>(toSeconds(birth.time - step.whole.begin));
        for (const Body& agent : agents) {
            const std::uint64_t source = combine(firstCausedId, agent.id);
            places.push_back({.motion = {agent.position + agent.velocity * seconds, agent.velocity},
                              .source = source});
            if (!births.add({causedId(source, birth.id), birth.time, &places.back()}))
                return;
        }
    }
}

void Schedule::addDue(const Step& step, Births& births) {
    const auto& emitter = step.object.stored<Emitter>();
    if (emitter.triggerOnly) {
        addRuns(step, births);
        return;
    }

    const std::optional<Loop>& loop = step.document.loop();
    if (loop && step.whole.begin % loop->lap.length() == 0)
        startLap(step, *loop);
    addFlowing(step, births);

    const Bear bear = [&](std::uint64_t id, Ticks time) { return births.add({id, time}); };
    if (loop)
        forEachLoopedBurstBirth(step.document, step.object, birthWindow(step), bear);
    else
        forEachBurstBirth(emitter, 0, birthWindow(step), bear);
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

/// Adds the same terms as `addContinuous` in the same order, so that the total rounds identically.
double Schedule::pass(const Document& document, const Object& object, std::int64_t from,
                      std::int64_t to) {
    const auto& emitter = object.stored<Emitter>();
    const auto keyed = object.channels().find("rate");
    const int slices = keyed == object.channels().end() ? 1 : rateSlices;
    const Rate steps = document.steps();
    const Ticks start = -toTicks(emitter.preRoll);
    const double before = byRate_.total;
    for (Ticks end = steps.timeOf(from); from < to;) {
        const Interval step{std::max(std::exchange(end, steps.timeOf(++from)), start), end};
        for (int i = 0; i < slices; ++i) {
            const Interval slice = step.slice(i, slices);
            const double rate = slices == 1 ? emitter.rate
                                            : keyed->second.slot.property().limited(
                                                  keyed->second.track->valueAt(slice.middle()).x);
            if (const double amount = rate * toSeconds(slice.length()); amount > 0)
                byRate_.total += std::min(amount, mostPerSlice);
        }
    }
    return byRate_.total - before;
}

void Schedule::startLap(const Step& step, const Loop& loop) {
    const Rate steps = step.document.steps();
    double byRate = 0;
    double byDistance = 0;
    for (std::int64_t i = 0; steps.timeOf(i) < loop.lap.length(); ++i) {
        forEachSlice(step, {steps.timeOf(i), steps.timeOf(i + 1)},
                     [&](Interval, double emitted, double laid) {
                         byRate += emitted;
                         byDistance += laid;
                     });
    }
    byRate_ = {0, gainToWhole(byRate)};
    byDistance_ = {0, gainToWhole(byDistance)};
}

void Schedule::addFlowing(const Step& step, Births& births) {
    const Ticks start =
        step.document.loop() ? always : -toTicks(step.object.stored<Emitter>().preRoll);
    const Draws draws(step.document, step.object);
    forEachSlice(
        step, {std::max(step.whole.begin, start), step.whole.end},
        [&](Interval slice, double emitted, double laid) {
            Stream{byRate_.total, 0}.flow(emitted * byRate_.gain, slice, step, draws, births);
            Stream{byDistance_.total, firstDistanceId}.flow(laid * byDistance_.gain, slice, step,
                                                            draws, births);
        });
}

void Schedule::addRuns(const Step& step, Births& births) {
    const Ticks length = runLength(step.object.stored<Emitter>());
    std::erase_if(runs_,
                  [&](const Run& run) { return run.event.time + length <= step.whole.begin; });

    for (const auto& [time, markerTime] : markedTimes(step))
        remember({{nullptr, time, scramble(markerTime), 0, {}}, false});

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
