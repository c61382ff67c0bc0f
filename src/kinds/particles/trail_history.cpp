#include "kinds/particles/trail_history.h"

#include <algorithm>
#include <cmath>

namespace ember::particles {

TrailHistory::TrailHistory(const Emitter& emitter, const model::Document& document)
    : steps_(document.stepRate()), length_(toTicks(emitter.trailTime)),
      samples_(Rate::fromCount(1, 1)) {
    if (emitter.trail != TrailMode::PerParticle)
        return;
    const double stepsLong = emitter.trailTime * steps_.perSecond();
    const std::int64_t stride =
        std::llround(std::ceil(stepsLong / static_cast<double>(emitter.trailPoints - 1)));
    ringSize_ = std::llround(std::ceil(stepsLong / static_cast<double>(stride))) + 1;
    samples_ = Rate::fromCount(1, stride);

    // Every iteration of a loop takes its samples at the same steps.
    if (const std::optional<Loop>& loop = document.loop()) {
        const std::int64_t periodSteps = steps_.indexAt(loop->period.length());
        samples_ = Rate::fromCount(std::max<std::int64_t>(1, periodSteps / stride), periodSteps);
        ringSize_ *= (stride - 1) / periodSteps + 1;
    }
}

void TrailHistory::begin(ParticlePool& pool, std::size_t index) {
    if (pool.optionalArrays.trailSlots > 0)
        pool.trails[index * pool.optionalArrays.trailSlots] = pool.positionAt(index);
}

void TrailHistory::record(ParticlePool& pool, std::int64_t step) const {
    if (ringSize_ == 0 || samples_.snap(step) != step)
        return;
    const std::size_t ringSlot = slotOf(samples_.indexAt(step));
    for (std::size_t i = 0; i < pool.size(); ++i)
        pool.trails[i * slots() + ringSlot] = pool.positionAt(i);
}

TrailHistory::Sample TrailHistory::between(const Sample& newer, const Sample& older, Ticks time) {
    const double fraction =
        static_cast<double>(newer.time - time) / static_cast<double>(newer.time - older.time);
    return {time, glm::mix(newer.position, older.position, fraction)};
}

void TrailHistory::read(const ParticlePool& pool, std::size_t index, const Sample& head,
                        std::int64_t step, std::vector<Sample>& samples) const {
    const std::span<const glm::vec3> ownSlots =
        std::span(pool.trails).subspan(index * slots(), slots());
    const Ticks birth = pool.birth[index];
    const Ticks oldest = std::max(birth, head.time - length_);
    const std::int64_t latest = samples_.indexAt(step);

    samples.assign(1, head);
    for (std::int64_t n = latest; n > latest - ringSize_ && samples.back().time > oldest; --n) {
        const Ticks time = steps_.timeOf(samples_.timeOf(n));
        Sample sample =
            time > birth ? Sample{time, ownSlots[slotOf(n)]} : Sample{birth, ownSlots[0]};
        if (sample.time < oldest)
            sample = between(samples.back(), sample, oldest);
        samples.push_back(sample);
    }
}

std::size_t TrailHistory::slotOf(std::int64_t sample) const {
    return 1 + sample - floorDivide(sample, ringSize_) * ringSize_;
}

} // namespace ember::particles
