#include "kinds/particles/emitter_state.h"

#include "kinds/particles/appearance.h"

#include <fmt/format.h>

namespace ember {
namespace {

constexpr std::size_t flightGrain = 16'384;
constexpr std::uint64_t idsPerBurst = std::uint64_t{1} << 40U;
constexpr std::uint64_t firstSpawnedId = std::uint64_t{1} << 52U;

/// A keyed rate is taken as constant over this many slices of a step.
constexpr int rateSlices = 20;

/// Sub-emitters may set one another off this many times within one step.
constexpr int longestChain = 8;

} // namespace

void EmitterState::advance(const Step& step) {
    const Tracer tracer(step, 0);
    retire(step, tracer);
    fly(step, tracer);

    room_ = step.object.stored<Emitter>().maxParticles - static_cast<std::int64_t>(pool_.size());
    Launcher launcher(step.document, step.object);
    emitSteadily(step, tracer, launcher);
    emitBursts(step, tracer, launcher);
}

void EmitterState::receive(const Step& step, const Event& event) {
    if (event.generation >= longestChain) {
        cutChain_ = true;
        return;
    }

    const Tracer tracer(step, event.generation + 1);
    Launcher launcher(step.document, step.object);
    for (std::int64_t i = 0; i < event.count && takeRoom(); ++i) {
        const std::uint64_t id = firstSpawnedId + combine(event.cause, i) % firstSpawnedId;
        admit(launcher.launch(id, event.time, &event.motion), step, tracer);
    }
}

void EmitterState::present(const Moment& moment, FrameObject& shown) const {
    shown.population = appearanceOf(pool_, moment);
    if (reachedBudget_) {
        shown.warnings.push_back(
            fmt::format("reached its budget of {} particles, so some were not born; "
                        "raise max_particles or emit fewer",
                        moment.object.stored<Emitter>().maxParticles));
    }
    if (cutChain_)
        shown.warnings.emplace_back("is in an endless chain of sub-emitters, which was cut short");
}

void EmitterState::retire(const Step& step, const Tracer& tracer) {
    if (nextDeath_ > step.until)
        return;

    // Where a particle ends matters only to sub-emitters.
    for (std::size_t i = 0; tracer.hasSpawns() && i < pool_.size(); ++i) {
        if (pool_.death[i] <= step.until) {
            Particle particle = pool_.get(i);
            tracer.follow(particle, step.whole.begin, step.raised);
        }
    }
    nextDeath_ = pool_.removeDead(step.until);
}

void EmitterState::fly(const Step& step, const Tracer& tracer) {
    struct Outcome {
        std::vector<Event> raised;
        bool anyDied = false;
    };
    std::vector<Outcome> outcomes(chunkCount(pool_.size(), flightGrain));

    const FreeFlight flight = tracer.freeFlight();
    forEachChunk(pool_.size(), flightGrain, [&](Chunk chunk) {
        Outcome& outcome = outcomes[chunk.index];
        std::vector<std::size_t> heldBack;
        flyFreely(pool_, chunk, flight, heldBack);
        for (const std::size_t index : heldBack) {
            Particle particle = pool_.get(index);
            tracer.follow(particle, step.whole.begin, outcome.raised);
            pool_.set(index, particle);
            outcome.anyDied |= particle.death <= step.until;
        }
    });

    bool anyDied = false;
    for (const Outcome& outcome : outcomes) {
        step.raised.insert(step.raised.end(), outcome.raised.begin(), outcome.raised.end());
        anyDied |= outcome.anyDied;
    }
    if (anyDied)
        nextDeath_ = pool_.removeDead(step.until);
}

void EmitterState::emitSteadily(const Step& step, const Tracer& tracer, Launcher& launcher) {
    const int slices = step.object.track("rate") ? rateSlices : 1;
    for (int i = 0; i < slices; ++i) {
        const Interval slice{step.whole.begin + step.whole.length() * i / slices,
                             step.whole.begin + step.whole.length() * (i + 1) / slices};
        const double rate = step.object.settingsAt<Emitter>(slice.middle()).rate;
        const double before = emitted_;
        emitted_ += rate * toSeconds(slice.length());

        // Particle n is born when the integral passes n + ½, so the count is the integral rounded.
        for (std::int64_t n = std::llround(before); n < std::llround(emitted_); ++n) {
            const Ticks wait = toTicks((static_cast<double>(n) + 0.5 - before) / rate);
            const Ticks birth = std::clamp(slice.begin + wait, slice.begin + 1, slice.end);
            if (birth > step.until || !takeRoom())
                break;
            admit(launcher.launch(n, birth), step, tracer);
        }
    }
}

void EmitterState::emitBursts(const Step& step, const Tracer& tracer, Launcher& launcher) {
    std::uint64_t firstId = 0;
    for (const Burst& burst : step.object.stored<Emitter>().bursts) {
        firstId += idsPerBurst;
        const Ticks time = toTicks(burst.time);
        for (std::int64_t i = 0; step.includes(time) && i < burst.count && takeRoom(); ++i)
            admit(launcher.launch(firstId + i, time), step, tracer);
    }
}

bool EmitterState::takeRoom() {
    reachedBudget_ |= room_ <= 0;
    return room_-- > 0;
}

void EmitterState::admit(Particle particle, const Step& step, const Tracer& tracer) {
    tracer.trigger(Trigger::Birth, particle, particle.birth, step.raised);
    tracer.follow(particle, particle.birth, step.raised);
    if (particle.death > step.until) {
        pool_.add(particle);
        nextDeath_ = std::min(nextDeath_, particle.death);
    }
}

} // namespace ember
