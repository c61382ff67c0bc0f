#include "core/time.h"

#include <cmath>
#include <numeric>

namespace ember {

Ticks toTicks(double seconds) {
    return std::llround(seconds * static_cast<double>(ticksPerSecond));
}

Rate::Rate(double perSecond) : Rate(std::llround(perSecond * 1000), 1000 * ticksPerSecond) {
    for (const std::int64_t nominal : {24, 30, 48, 60, 120}) {
        if (std::abs(perSecond - static_cast<double>(nominal) / 1.001) < 0.0005)
            *this = fromCount(nominal * 1000, 1001 * ticksPerSecond);
    }
}

double Rate::perSecond() const {
    return static_cast<double>(count_) / toSeconds(span_);
}

std::pair<std::int64_t, std::int64_t> Rate::asRatio() const {
    const std::int64_t common = std::gcd(count_ * ticksPerSecond, span_);
    return {count_ * ticksPerSecond / common, span_ / common};
}

Ticks Rate::fractionalTimeOf(std::int64_t index) const {
    // Whole ticks and the remainder are scaled separately, so that nothing overflows.
    return index * (span_ / count_) + floorDivide(index * (span_ % count_), count_);
}

std::int64_t Rate::indexAt(Ticks time) const {
    if (period_ > 0)
        return floorDivide(time, period_);
    const std::int64_t nearest = nearestIndex(time);
    return timeOf(nearest) > time ? nearest - 1 : nearest;
}

std::int64_t Rate::nearestIndex(Ticks time) const {
    return std::llround(toSeconds(time) * perSecond());
}

} // namespace ember
