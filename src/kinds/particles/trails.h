#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/pool.h"

namespace ember {

/// Where particles have been. Each has its birthplace in its first trail slot, and a ring of the
/// rest, written every few steps. A slot's time follows from its place in the ring, so one that
/// was written before the particle's birth is never read.
class WakeLog {
public:
    WakeLog(const Emitter& emitter, const Document& document);

    /// For each particle; 0 if the emitter has no wakes.
    std::size_t slots() const { return ringSize_ == 0 ? 0 : ringSize_ + 1; }

    static void begin(Pool& pool, std::size_t index);

    /// The pool holds the places at the end of `step`.
    void record(Pool& pool, std::int64_t step) const;

    struct Sample {
        Ticks time;
        glm::dvec3 position;
    };

    /// From `head` back to the birth or to the wake's length. `step` is the last one recorded.
    void read(const Pool& pool, std::size_t index, const Sample& head, std::int64_t step,
              std::vector<Sample>& samples) const;

private:
    std::size_t slotOf(std::int64_t sample) const;

    Rate steps_;
    Ticks length_;
    Rate samples_; ///< Counts in steps where a rate counts in ticks.
    std::int64_t ringSize_ = 0;
};

/// The wakes, ribbon or strands of `many`, which is the pool's appearance.
std::optional<Ribbons> trailsOf(const Pool& pool, const Population& many, const Moment& moment,
                                std::int64_t recordedStep);

} // namespace ember
