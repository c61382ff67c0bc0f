#pragma once

#include "core/time.h"

#include <optional>

namespace ember {

/// A stretch of time that repeats. Everything that drives a looped scene is the same in every
/// lap, so once the oldest particle was born within it, so is the scene.
struct Loop {
    Interval lap;

    /// Births happen only from just after its beginning up to its end.
    Interval emitting;

    /// Which lap holds `time`; the loop's own is 0. A lap includes its beginning.
    std::int64_t lapOf(Ticks time) const { return floorDivide(time - lap.begin, lap.length()); }

    /// The same moment of lap 0.
    Ticks fold(Ticks time) const { return time - lapOf(time) * lap.length(); }

    /// The nearest whole number of cycles of this length that fills a lap; at least one.
    std::int64_t cyclesOf(double seconds) const;

    /// How many times as fast such cycles must then run.
    double paceOf(double seconds) const;

    bool operator==(const Loop&) const = default;
};

/// How far a changing pattern has got, in its own cycles.
struct Age {
    double cycles = 0;
    double period = 0; ///< It must be the same again after this many; 0 if it need not be.

    /// Running a little faster or slower, so that the period is a whole number.
    Age inWholeCycles() const;
};

/// Of a pattern that changes `perSecond`.
Age ageAt(Ticks time, double perSecond, const std::optional<Loop>& loop);

} // namespace ember
