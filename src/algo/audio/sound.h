#pragma once

#include "core/time.h"

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace ember {

/// A recording as 16-bit stereo. Times count from its start; outside it there is silence.
class Sound {
public:
    using Sample = std::array<std::int16_t, 2>;

    Sound(int samplesPerSecond, std::vector<Sample> samples);

    const Rate& rate() const { return rate_; }
    Ticks duration() const { return rate_.timeOf(std::ssize(samples_)); }

    /// Interpolated between samples, left then right, from −1 to 1.
    std::array<float, 2> at(Ticks time) const;

    /// The loudest level within `interval`, from 0 to 1; quick even for a long one.
    float peak(Interval interval) const;

private:
    Rate rate_;
    std::vector<Sample> samples_;
    std::vector<int> blockPeaks_;
};

/// A level from −1 to 1 as a sample; louder ones are clipped.
std::int16_t toSixteenBits(float level);

using SoundPtr = std::shared_ptr<const Sound>;

} // namespace ember
