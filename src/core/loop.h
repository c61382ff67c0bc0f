#pragma once

#include "core/time.h"

#include <optional>
#include <vector>

namespace ember {

/// An interval of time that repeats. Every input of a looped scene is the same in each iteration,
/// so the scene itself repeats once its oldest particle was born inside the loop.
struct Loop {
    Interval period;

    /// Particles are born only after the beginning of this interval, up to and including its end.
    Interval emissionInterval;

    /// The iteration that contains `time`; `period` itself is iteration 0. An iteration includes
    /// its beginning.
    std::int64_t iterationAt(Ticks time) const {
        return floorDivide(time - period.begin, period.length());
    }

    /// The equivalent time in iteration 0.
    Ticks wrap(Ticks time) const { return time - iterationAt(time) * period.length(); }

    /// The whole number of cycles, each `seconds` long, that best fills the period; at least one.
    std::int64_t wholeCyclesFor(double seconds) const;

    /// The factor by which such cycles must be sped up to fill the period exactly.
    double speedScaleFor(double seconds) const;

    /// The times in `window` at which the loop repeats an event that the scene has once, at `time`.
    /// Empty unless the event is in the period, or less than `duration` before it.
    std::vector<Ticks> repeatsOf(Ticks time, Ticks duration, Interval window) const;

    bool operator==(const Loop&) const = default;
};

/// The phase of an animated pattern, measured in the pattern's own cycles.
struct CyclePhase {
    double cycles = 0;
    double period = 0; ///< The pattern must repeat after this many cycles; 0 if it need not.

    /// This phase, sped up or slowed down slightly so that the period is a whole number.
    CyclePhase withWholePeriod() const;
};

/// The phase at `time` of a pattern that runs at `cyclesPerSecond`.
CyclePhase cyclePhaseAt(Ticks time, double cyclesPerSecond, const std::optional<Loop>& loop);

} // namespace ember
