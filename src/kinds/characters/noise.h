#pragma once

#include "core/time.h"

#include <optional>

namespace ember {

struct NoiseSource {
    double reach = 10;
    double time = 1;
    double interval = 0;
    bool sounding = false;

    /// The last bang at or before `now`, if there has been one.
    std::optional<Ticks> lastBang(Ticks now) const {
        const Ticks first = toTicks(time);
        const Ticks gap = toTicks(interval);
        if (time < 0 || now < first)
            return std::nullopt;
        return gap > 0 ? first + (now - first) / gap * gap : first;
    }
};

} // namespace ember
