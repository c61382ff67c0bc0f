#include "core/time.h"

#include <cmath>

namespace ember {

Ticks toTicks(double seconds) {
    return std::llround(seconds * static_cast<double>(ticksPerSecond));
}

Rate::Rate(double perSecond) : numerator_(std::llround(perSecond * 1000)) {
    for (const int nominal : {24, 30, 48, 60, 120}) {
        if (std::abs(perSecond - nominal / 1.001) < 0.0005) {
            numerator_ = std::int64_t{nominal} * 1000;
            denominator_ = 1001;
        }
    }
}

double Rate::perSecond() const {
    return static_cast<double>(numerator_) / static_cast<double>(denominator_);
}

Ticks Rate::timeOf(std::int64_t index) const {
    // Whole ticks and the remainder are scaled apart, so that nothing overflows.
    const std::int64_t period = ticksPerSecond * denominator_;
    return index * (period / numerator_) + floorDivide(index * (period % numerator_), numerator_);
}

std::int64_t Rate::indexAt(Ticks time) const {
    const std::int64_t nearest = nearestIndex(time);
    return timeOf(nearest) > time ? nearest - 1 : nearest;
}

std::int64_t Rate::nearestIndex(Ticks time) const {
    return std::llround(toSeconds(time) * perSecond());
}

} // namespace ember
