#include "algo/audio/sound.h"

#include <algorithm>
#include <cmath>

namespace ember {
namespace {

constexpr std::int64_t peakBlock = 256;
constexpr float fullScale = 32'768;

int levelOf(const Sound::Sample& sample) {
    return std::max(std::abs(sample[0]), std::abs(sample[1]));
}

} // namespace

std::int16_t toSixteenBits(float level) {
    return std::isnan(level) ? std::int16_t{0}
                             : static_cast<std::int16_t>(
                                   std::clamp(level * fullScale, -fullScale, fullScale - 1));
}

Sound::Sound(int samplesPerSecond, std::vector<Sample> samples)
    : rate_(samplesPerSecond), samples_(std::move(samples)),
      blockPeaks_(samples_.size() / peakBlock + 1) {
    for (std::size_t i = 0; i < samples_.size(); ++i)
        blockPeaks_[i / peakBlock] = std::max(blockPeaks_[i / peakBlock], levelOf(samples_[i]));
}

std::array<float, 2> Sound::at(Ticks time) const {
    const double place = toSeconds(time) * rate_.perSecond();
    if (place < 0 || place + 1 >= static_cast<double>(samples_.size()))
        return {};

    const auto index = static_cast<std::size_t>(place);
    const auto share = static_cast<float>(place - std::floor(place));
    const auto level = [&](int side) {
        return std::lerp(static_cast<float>(samples_[index][side]),
                         static_cast<float>(samples_[index + 1][side]), share) /
               fullScale;
    };
    return {level(0), level(1)};
}

float Sound::peak(Interval interval) const {
    const std::int64_t end = std::min(rate_.indexAt(interval.end) + 1, std::ssize(samples_));
    int loudest = 0;
    for (std::int64_t i = std::max<std::int64_t>(rate_.indexAt(interval.begin), 0); i < end;) {
        const bool wholeBlock = i % peakBlock == 0 && i + peakBlock <= end;
        loudest = std::max(loudest, wholeBlock ? blockPeaks_[i / peakBlock] : levelOf(samples_[i]));
        i += wholeBlock ? peakBlock : 1;
    }
    return static_cast<float>(loudest) / fullScale;
}

} // namespace ember
