#include "core/loop.h"

#include <algorithm>
#include <cmath>

namespace ember {

std::int64_t Loop::wholeCyclesFor(double seconds) const {
    return std::max<std::int64_t>(1, std::llround(toSeconds(period.length()) / seconds));
}

double Loop::speedScaleFor(double seconds) const {
    return static_cast<double>(wholeCyclesFor(seconds)) * seconds / toSeconds(period.length());
}

CyclePhase CyclePhase::withWholePeriod() const {
    if (period == 0)
        return *this;
    const double wholePeriod = std::max(1.0, std::round(period));
    return {cycles * wholePeriod / period, wholePeriod};
}

CyclePhase cyclePhaseAt(Ticks time, double cyclesPerSecond, const std::optional<Loop>& loop) {
    if (!loop)
        return {toSeconds(time) * cyclesPerSecond};
    return {toSeconds(loop->wrap(time)) * cyclesPerSecond,
            toSeconds(loop->period.length()) * cyclesPerSecond};
}

std::vector<Ticks> Loop::repeatsOf(Ticks time, Ticks duration, Interval window) const {
    std::vector<Ticks> times;
    if (time >= period.end || time + duration <= period.begin)
        return times;
    const Ticks length = period.length();
    for (Ticks repeat = time + (floorDivide(window.begin - time, length) + 1) * length;
         repeat <= window.end; repeat += length)
        times.push_back(repeat);
    return times;
}

} // namespace ember
