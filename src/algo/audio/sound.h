#pragma once

#include "core/time.h"

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace ember::audio {

/// A 16-bit stereo recording. Times count from its start, and times outside it are silent.
class Sound {
public:
    using StereoSample = std::array<std::int16_t, 2>;

    Sound(int samplesPerSecond, std::vector<StereoSample> samples);

    const Rate& rate() const { return rate_; }
    const std::vector<StereoSample>& samples() const { return samples_; }
    Ticks duration() const { return rate_.timeOf(std::ssize(samples_)); }

    /// The left and right levels, from −1 to 1, interpolated between samples.
    std::array<float, 2> sampleAt(Ticks time) const;

    /// The peak level within `interval`, from 0 to 1. It is fast even for a long interval.
    float peak(Interval interval) const;

private:
    Rate rate_;
    std::vector<StereoSample> samples_;
    std::vector<int> blockPeaks_;
};

/// Converts a level from −1 to 1 to a 16-bit sample. Levels outside that range are clipped.
std::int16_t toPcm16(float level);

using SoundPtr = std::shared_ptr<const Sound>;

} // namespace ember::audio
