#include "algo/audio/sound.h"

#include <algorithm>
#include <cmath>

namespace ember::audio {
namespace {

constexpr std::int64_t samplesPerPeakBlock = 256;
constexpr float fullScale = 32'768;

int peakLevelOf(const Sound::StereoSample& sample) {
    return std::max(std::abs(sample[0]), std::abs(sample[1]));
}

} // namespace

std::int16_t toPcm16(float level) {
    return std::isnan(level) ? std::int16_t{0}
                             : static_cast<std::int16_t>(
                                   std::clamp(level * fullScale, -fullScale, fullScale - 1));
}

Sound::Sound(int samplesPerSecond, std::vector<StereoSample> samples)
    : rate_(samplesPerSecond), samples_(std::move(samples)),
      blockPeaks_(samples_.size() / samplesPerPeakBlock + 1) {
    for (std::size_t i = 0; i < samples_.size(); ++i)
        blockPeaks_[i / samplesPerPeakBlock] =
            std::max(blockPeaks_[i / samplesPerPeakBlock], peakLevelOf(samples_[i]));
}

std::array<float, 2> Sound::sampleAt(Ticks time) const {
    const double position = toSeconds(time) * rate_.perSecond();
    if (position < 0 || position + 1 >= static_cast<double>(samples_.size()))
        return {};

    const auto index = static_cast<std::size_t>(position);
    const auto fraction = static_cast<float>(position - std::floor(position));
    const auto level = [&](int channel) {
        return std::lerp(static_cast<float>(samples_[index][channel]),
                         static_cast<float>(samples_[index + 1][channel]), fraction) /
               fullScale;
    };
    return {level(0), level(1)};
}

float Sound::peak(Interval interval) const {
    const std::int64_t end =
        std::min<std::int64_t>(rate_.indexAt(interval.end) + 1, std::ssize(samples_));
    int loudest = 0;
    for (std::int64_t i = std::max<std::int64_t>(rate_.indexAt(interval.begin), 0); i < end;) {
        const bool wholeBlock = i % samplesPerPeakBlock == 0 && i + samplesPerPeakBlock <= end;
        loudest = std::max(loudest, wholeBlock ? blockPeaks_[i / samplesPerPeakBlock]
                                               : peakLevelOf(samples_[i]));
        i += wholeBlock ? samplesPerPeakBlock : 1;
    }
    return static_cast<float>(loudest) / fullScale;
}

} // namespace ember::audio
