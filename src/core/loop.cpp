#include "core/loop.h"

#include <algorithm>
#include <cmath>

namespace ember {

std::int64_t Loop::cyclesOf(double seconds) const {
    return std::max<std::int64_t>(1, std::llround(toSeconds(lap.length()) / seconds));
}

double Loop::paceOf(double seconds) const {
    return static_cast<double>(cyclesOf(seconds)) * seconds / toSeconds(lap.length());
}

Age Age::inWholeCycles() const {
    if (period == 0)
        return *this;
    const double whole = std::max(1.0, std::round(period));
    return {cycles * whole / period, whole};
}

Age ageAt(Ticks time, double perSecond, const std::optional<Loop>& loop) {
    if (!loop)
        return {toSeconds(time) * perSecond};
    return {toSeconds(loop->fold(time)) * perSecond, toSeconds(loop->lap.length()) * perSecond};
}

} // namespace ember
