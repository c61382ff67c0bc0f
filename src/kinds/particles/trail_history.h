#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember::particles {

/// The past positions of particles, for particle trails. A particle's first trail slot holds its
/// birth position, and the rest form a ring buffer that is written every few steps. A slot's time
/// follows from its index, so a slot written before the particle's birth is never read.
class TrailHistory {
public:
    TrailHistory(const Emitter& emitter, const model::Document& document);

    /// The number of slots per particle; 0 if the emitter has no particle trails.
    std::size_t slots() const { return ringSize_ == 0 ? 0 : ringSize_ + 1; }

    static void begin(ParticlePool& pool, std::size_t index);

    /// Records the pool's positions, which must be those at the end of `step`, if a sample is due.
    void record(ParticlePool& pool, std::int64_t step) const;

    /// A past position, in simulation space.
    struct Sample {
        Ticks time;
        glm::dvec3 position;
    };

    /// The position at a time between two samples.
    static Sample between(const Sample& newer, const Sample& older, Ticks time);

    /// Reads samples from `head` back to the birth or to the trail's duration. `step` is the last
    /// step recorded.
    void read(const ParticlePool& pool, std::size_t index, const Sample& head, std::int64_t step,
              std::vector<Sample>& samples) const;

private:
    std::size_t slotOf(std::int64_t sample) const;

    Rate steps_;
    Ticks length_;
    Rate samples_; ///< Its unit of time is the step, not the tick.
    std::int64_t ringSize_ = 0;
};

/// The trail of a particle that has died, from its place of death backwards.
struct OrphanedTrail {
    Particle particle;
    std::vector<TrailHistory::Sample> samples;
};

} // namespace ember::particles
