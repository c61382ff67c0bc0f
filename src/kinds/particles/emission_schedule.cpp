#include "kinds/particles/emission_schedule.h"

#include "kinds/particles/bursts.h"
#include "model/markers.h"
#include "sim/scene_host.h"

#include <set>
#include <utility>

namespace ember::particles {
namespace {

constexpr std::uint64_t firstDistanceId = std::uint64_t{1} << 51U;
constexpr std::uint64_t firstTriggeredId = std::uint64_t{1} << 52U;

/// Keyed rates and the emitter's velocity are taken as constant over this many slices of a step.
constexpr int rateSlices = 20;

/// Keeps the totals small enough to count exactly. It is far above any particle limit.
constexpr double maxBirthsPerSlice = 1e8;

std::uint64_t triggeredParticleId(std::uint64_t cause, std::uint64_t index) {
    return firstTriggeredId + hashCombine(cause, index) % firstTriggeredId;
}

/// The part of a step in which there may be births.
Interval birthWindow(const EmitterStep& step) {

    if (const std::optional<Loop>& loop = step.document.loop())
        return {std::max(step.interval.begin, loop->emissionInterval.begin),
                std::min(step.until, loop->emissionInterval.end)};
    return {std::max(step.interval.begin, step.emitter.emissionWindow.begin - 1), step.until};
}

/// Adds a birth by rate or by a burst, unless the scene's host has stopped the emission then.
/// Returns false if there is no room.
bool addIfEmitting(const EmitterStep& step, const Birth& birth, BirthQueue& births) {
    return !sim::isEmittingAt(step.document, birth.time) || births.add(birth);
}

struct EmissionStream {
    double& sum;
    std::uint64_t firstId;

    void advance(double amount, Interval slice, const EmitterStep& step, BirthQueue& births) const {
        if (!(amount > 0))
            return;
        const double before = sum;
        sum += std::min(amount, maxBirthsPerSlice);

        const Interval window = birthWindow(step);
        const double jitter = step.emitter.stored.jitter;
        for (auto n = static_cast<std::uint64_t>(before); static_cast<double>(n) < sum; ++n) {
            const std::uint64_t id = firstId + n % firstDistanceId;
            const double due =
                static_cast<double>(n) + 0.5 +
                (jitter == 0 ? 0 : jitter * (step.random.uniform(id, RandomChannel::Jitter) - 0.5));
            if (due <= before || due > sum)
                continue;
            const Ticks wait = toTicks(toSeconds(slice.length()) * (due - before) / (sum - before));
            const Ticks time = std::clamp(slice.begin + wait, slice.begin + 1, slice.end);
            if (time > window.end ||
                (time > window.begin && !addIfEmitting(step, {id, time}, births)))
                break;
        }
    }
};

/// The distance that the emitter travels. It is 0 across a teleport, so no particles are emitted
/// along the way.
double distanceOver(const EmitterStep& step, Interval slice) {
    const double distance =
        glm::distance(sim::rigidPose(step.document, step.object, slice.begin).position(),
                      sim::rigidPose(step.document, step.object, slice.end).position());
    return distance > 0 && !sim::teleportsWithin(step.document, step.object, slice) ? distance : 0;
}

/// One of the emitter's rates in the middle of `slice`. `stored` is its value if it is not keyed.
double valueOver(Interval slice, const model::Object& object, const std::string& path,
                 double stored) {
    const auto keyed = object.channels().find(path);
    return keyed == object.channels().end() ? stored
                                            : keyed->second.propertyPath.property().clamped(
                                                  keyed->second.track->valueAt(slice.middle()).x);
}

/// The part of `slice` in which the emitter emits by rate. It is empty or reversed if there is
/// none.
Interval clipToEmission(Interval slice, Interval window, const Emitter& emitter,
                        const std::optional<Loop>& loop) {
    if (loop) {
        const Ticks shift = slice.middle() - loop->wrap(slice.middle());
        window = {emitter.start > 0 ? window.begin + shift : distantPast, window.end + shift};
    }
    return {std::max(slice.begin, window.begin), std::min(slice.end, window.end)};
}

/// Calls `visit(slice, byRate, byDistance)` with the particles due in each slice of `interval`.
template <class Visit>
void forEachSlice(const EmitterStep& step, Interval interval, Visit visit) {
    const auto& emitter = step.emitter.stored;
    const bool emitsByDistance =
        step.emitter.hasRateOverDistance && step.compiled.poseCanMove(step.document);
    const int slices = emitsByDistance || step.emitter.hasKeyedRate ? rateSlices : 1;
    for (int i = 0; i < slices; ++i) {
        const Interval slice =
            clipToEmission(slices == 1 ? interval : interval.slice(i, slices),
                           step.emitter.emissionWindow, emitter, step.document.loop());
        if (slice.length() <= 0)
            continue;
        const double rate = step.emitter.hasKeyedRate
                                ? valueOver(slice, step.object, "rate", emitter.rate)
                                : emitter.rate;
        visit(slice, rate * toSeconds(slice.length()),
              emitsByDistance
                  ? valueOver(slice, step.object, "rate_per_metre", emitter.ratePerMetre) *
                        distanceOver(step, slice)
                  : 0);
    }
}

/// The factor that scales `total` to the nearest whole number, and to at least 1.
double gainToWhole(double total) {
    return total > 0 ? std::max(1.0, std::round(total)) / total : 1;
}

/// The times in this step at which the emitter's marker fires, each paired with the marker's own
/// time on the timeline. The two differ only in a loop.
std::set<std::pair<Ticks, Ticks>> markerFiringsIn(const EmitterStep& step) {
    const auto& emitter = step.emitter.stored;
    const std::optional<Loop>& loop = step.document.loop();
    std::set<std::pair<Ticks, Ticks>> marked;
    for (const Ticks markerTime :
         model::markerTimesFor(step.document, step.object, emitter.marker)) {
        if (loop) {
            const Ticks duration = burstSequenceLength(emitter) + maxLifetimeOf(step.object);
            for (const Ticks time : loop->repeatsOf(markerTime, duration, birthWindow(step)))
                marked.emplace(time, markerTime);
        } else if (step.contains(markerTime)) {
            marked.emplace(markerTime, markerTime);
        }
    }
    return marked;
}

void playBursts(const EmitterStep& step, const sim::Event& event, bool hasPosition,
                BirthQueue& births) {
    const auto& emitter = step.emitter.stored;
    const Ticks start = event.time + toTicks(emitter.start);
    for (std::int64_t i = 0;
         emitter.bursts.empty() && step.contains(start) && i < event.count && !births.overflowed;
         ++i)
        births.add({triggeredParticleId(event.causeHash, i), start, &event});

    forEachBurstBirth(step.object, event.time, {step.interval.begin, step.until},
                      [&](std::uint64_t id, Ticks time) {
                          return births.add({triggeredParticleId(event.causeHash, id), time,
                                             hasPosition ? &event : nullptr});
                      });
}

} // namespace

void addBirthsOnAgents(const EmitterStep& step, const std::vector<agents::AgentState>& agents,
                       const std::vector<Birth>& due, std::deque<sim::Event>& agentEvents,
                       BirthQueue& births) {
    for (const Birth& birth : due) {
        const auto seconds = static_cast<float>(toSeconds(birth.time - step.interval.begin));
        for (const agents::AgentState& agent : agents) {
            const std::uint64_t source = hashCombine(firstTriggeredId, agent.id);
            agentEvents.push_back(
                {.motion = {agent.position + agent.velocity * seconds, agent.velocity},
                 .sourceHash = source});
            if (!births.add(
                    {triggeredParticleId(source, birth.id), birth.time, &agentEvents.back()}))
                return;
        }
    }
}

void EmissionSchedule::addDue(const EmitterStep& step, BirthQueue& births) {
    const auto& emitter = step.emitter.stored;
    if (emitter.triggerOnly) {
        addPlaybackBirths(step, births);
        return;
    }

    const std::optional<Loop>& loop = step.document.loop();
    if (loop && step.interval.begin % loop->period.length() == 0)
        startLoopIteration(step, *loop);
    addContinuous(step, births);
    if (emitter.bursts.empty())
        return;

    const BirthCallback onBirth = [&](std::uint64_t id, Ticks time) {
        return addIfEmitting(step, {id, time}, births);
    };
    if (loop)
        forEachLoopedBurstBirth(step.document, step.object, birthWindow(step), onBirth);
    else
        forEachBurstBirth(step.object, 0, birthWindow(step), onBirth);
}

void EmissionSchedule::addTriggered(const EmitterStep& step, std::span<const sim::Event> events,
                                    BirthQueue& births) {
    const auto& emitter = step.emitter.stored;
    const bool playsBursts = emitter.triggerOnly && (!emitter.bursts.empty() || emitter.start > 0);
    const Ticks length = burstSequenceLength(emitter);
    for (const sim::Event& event : events) {
        if (playsBursts) {
            playBursts(step, event, true, births);
            if (event.time + length > step.interval.end)
                startPlayback({event, true});
            continue;
        }
        for (std::int64_t i = 0; i < event.count && !births.overflowed; ++i)
            births.add({triggeredParticleId(event.causeHash, i), event.time, &event});
    }
}

/// Adds the same terms as `addContinuous` in the same order, so that the total rounds identically.
double EmissionSchedule::skipSteps(const model::Document& document, const model::Object& object,
                                   std::int64_t from, std::int64_t to) {
    const auto& emitter = object.stored<Emitter>();
    const int slices = object.isKeyed(&Emitter::rate) ? rateSlices : 1;
    const Rate steps = document.stepRate();
    const Interval window = emitter.emissionWindow();
    const double before = byRate_.total;
    for (Ticks end = steps.timeOf(from); from < to;) {
        const Interval step{std::max(std::exchange(end, steps.timeOf(++from)), window.begin), end};
        for (int i = 0; i < slices; ++i) {
            const Interval slice = clipToEmission(step.slice(i, slices), window, emitter, {});
            if (slice.length() <= 0)
                continue;
            if (const double amount =
                    valueOver(slice, object, "rate", emitter.rate) * toSeconds(slice.length());
                amount > 0)
                byRate_.total += std::min(amount, maxBirthsPerSlice);
        }
    }
    return byRate_.total - before;
}

void EmissionSchedule::startLoopIteration(const EmitterStep& step, const Loop& loop) {
    const Rate steps = step.document.stepRate();
    double byRate = 0;
    double byDistance = 0;
    for (std::int64_t i = 0; steps.timeOf(i) < loop.period.length(); ++i) {
        forEachSlice(step, {steps.timeOf(i), steps.timeOf(i + 1)},
                     [&](Interval, double dueByRate, double dueByDistance) {
                         byRate += dueByRate;
                         byDistance += dueByDistance;
                     });
    }
    byRate_ = {0, gainToWhole(byRate)};
    byDistance_ = {0, gainToWhole(byDistance)};
}

void EmissionSchedule::addContinuous(const EmitterStep& step, BirthQueue& births) {
    const Ticks start = step.document.loop() ? distantPast : step.emitter.emissionWindow.begin;

    forEachSlice(
        step, {std::max(step.interval.begin, start), step.interval.end},
        [&](Interval slice, double dueByRate, double dueByDistance) {
            EmissionStream{byRate_.total, 0}.advance(dueByRate * byRate_.gain, slice, step, births);
            EmissionStream{byDistance_.total, firstDistanceId}.advance(
                dueByDistance * byDistance_.gain, slice, step, births);
        });
}

void EmissionSchedule::addPlaybackBirths(const EmitterStep& step, BirthQueue& births) {
    const Ticks length = burstSequenceLength(step.emitter.stored);
    std::erase_if(playbacks_, [&](const BurstPlayback& playback) {
        return playback.event.time + length <= step.interval.begin;
    });

    for (const auto& [time, markerTime] : markerFiringsIn(step)) {
        if (sim::isEmittingAt(step.document, time))
            startPlayback({{nullptr, time, mixBits(markerTime), 0, {}}, false});
    }

    for (const BurstPlayback& playback : playbacks_)
        playBursts(step, playback.event, playback.hasPosition, births);
}

void EmissionSchedule::startPlayback(BurstPlayback playback) {
    playback.event.target = nullptr;
    if (playbacks_.size() < maxPlaybacks)
        playbacks_.push_back(playback);
    else
        droppedPlaybacks_ = true;
}

} // namespace ember::particles
