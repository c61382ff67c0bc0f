#pragma once

#include "core/time.h"

#include <optional>

namespace ember {

/// The settings of a sound that characters can hear. It plays no audio.
struct NoiseSource {
    double reach = 10;
    double time = 1;
    double interval = 0;
    bool sounding = false;

    /// The last time at or before `now` that the sound was made, if any.
    std::optional<Ticks> lastBang(Ticks now) const {
        const Ticks first = toTicks(time);
        const Ticks gap = toTicks(interval);
        if (time < 0 || now < first)
            return std::nullopt;
        return gap > 0 ? first + (now - first) / gap * gap : first;
    }
};

} // namespace ember
