#include "kinds/particles/bursts.h"
#include "kinds/particles/emitter_state.h"

#include <utility>

namespace ember::particles {
namespace {

/// Whether its births can be counted without simulating, and its particles affect nothing else.
bool canSkipSteps(const model::Object& object) {
    const auto& emitter = object.stored<Emitter>();
    return !emitter.triggerOnly && !emitter.keepsTrailsAfterDeath() && emitter.agents.empty() &&
           emitter.ratePerMetre == 0 && !object.isKeyed(&Emitter::ratePerMetre) &&
           !object.isKeyed(&Emitter::lifetime) &&
           std::ranges::all_of(emitter.subEmitters, &std::string::empty, &SubEmitter::emitter);
}

/// A rate's births are counted to within one at each end.
bool mightExceed(double births, std::int64_t limit) {
    return births + 2 > static_cast<double>(limit);
}

} // namespace

/// Particles born before `resumeStep` are dead by `target`, so they could matter only by using up
/// capacity. The particles at any time were born within two successive lifetimes.
std::int64_t EmitterState::fastForward(const model::Document& document,
                                       const sim::CompiledObject& compiled, std::int64_t from,
                                       std::int64_t target) {
    const model::Object& object = compiled.object;
    const auto& emitter = compiled.settingsAs<CompiledEmitter>();
    const Rate steps = document.stepRate();
    const std::int64_t lifetimeSteps =
        steps.indexAt(std::min(maxLifetimeOf(object), toTicks(maxSceneSeconds))) + 2;
    const std::int64_t resumeStep = target - lifetimeSteps;
    if (resumeStep <= std::max<std::int64_t>(from, 0) || !canSkipSteps(object))
        return from;

    const std::int64_t firstStep = steps.indexAt(-toTicks(emitter.stored.prewarm)) - 1;
    const auto skipBirths = [&](auto&& schedule, std::int64_t begin, std::int64_t end) {
        begin = std::max(begin, firstStep);
        return schedule.skipSteps(document, object, begin, end) +
               countBurstBirths(object, {steps.timeOf(begin), steps.timeOf(end)});
    };
    if (mightExceed(skipBirths(EmissionSchedule(), resumeStep - lifetimeSteps, target),
                    emitter.maxAlive))
        return from;

    // To warn if it reaches its limit earlier, it stops a lifetime before it might do so.
    std::int64_t reached = from;
    EmissionSchedule ahead = schedule_;
    double earlierBirths = skipBirths(EmissionSchedule(), from - lifetimeSteps, from);
    for (std::int64_t step = from; reached < resumeStep;) {
        const EmissionSchedule atStep = ahead;
        const std::int64_t next = std::min(step + lifetimeSteps, resumeStep);
        const double births = skipBirths(ahead, step, next);
        if (!problems_.reachedLimit &&
            mightExceed(std::exchange(earlierBirths, births) + births, emitter.particleLimit))
            break;
        schedule_ = atStep;
        reached = std::exchange(step, next);
    }
    if (reached > from)
        pool_.resize(0);
    return reached;
}

} // namespace ember::particles
