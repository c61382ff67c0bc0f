#pragma once

#include "core/time.h"

#include <optional>

namespace ember::characters {

/// The settings of a sound that characters can hear. It plays no audio.
struct SoundSource {
    double radius = 10;
    double time = 1;
    double interval = 0;
    bool isContinuous = false;

    /// The last time at or before `now` that the sound was made, if any.
    std::optional<Ticks> lastEmissionTime(Ticks now) const {
        const Ticks first = toTicks(time);
        const Ticks period = toTicks(interval);
        if (time < 0 || now < first)
            return std::nullopt;
        return period > 0 ? first + (now - first) / period * period : first;
    }
};

} // namespace ember::characters
