#include "algo/audio/onsets.h"

#include "algo/audio/band_envelope.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace ember::audio {
namespace {

constexpr std::array<FrequencyBand, 4> onsetBands{
    {{30, 200}, {200, 1000}, {1000, 4000}, {4000, 16'000}}};

constexpr std::int64_t windowBlocks = powerBlocksPerSecond / 50;
constexpr std::int64_t minGapBlocks = powerBlocksPerSecond * 2 / 25;

/// An onset must rise by `minRise`, and by a fraction of the largest rise within the context.
constexpr float minRise = 0.6F;
constexpr float minRelativeRise = 0.3F;
constexpr std::int64_t contextBlocks = std::int64_t{2} * powerBlocksPerSecond;

std::span<const float> blocksOf(const std::vector<float>& all, std::int64_t first,
                                std::int64_t end) {
    const auto at = [&](std::int64_t index) {
        return all.begin() + std::clamp<std::int64_t>(index, 0, std::ssize(all));
    };
    return {at(first), at(end)};
}

/// For each block, how much louder the next `span` blocks are than those before it. Loudness is
/// logarithmic down to 30 dB below `peak`.
std::vector<float> loudnessRises(const std::vector<std::vector<float>>& bands, double peak,
                                 std::int64_t span) {
    std::vector<float> rises(bands.front().size());
    for (const std::vector<float>& powers : bands) {
        const auto loudness = [&](std::int64_t first, std::int64_t count) {
            const std::span<const float> blocks = blocksOf(powers, first, first + count);
            const double power =
                std::accumulate(blocks.begin(), blocks.end(), 0.0) / static_cast<double>(count);
            return std::log1p(30 * std::sqrt(power) / peak);
        };
        for (std::int64_t block = 0; block < std::ssize(rises); ++block)
            rises[block] += static_cast<float>(std::max(
                0.0, loudness(block, span) - loudness(block - 2 * windowBlocks, 2 * windowBlocks)));
    }
    return rises;
}

} // namespace

std::vector<Ticks> findOnsets(const Sound& sound) {
    std::vector<std::vector<float>> bands;
    bands.reserve(onsetBands.size());
    for (const FrequencyBand band : onsetBands)
        bands.push_back(measureBandPower(sound, band));
    const double peak = std::max(sound.peak({0, sound.duration()}), 0.001F);
    const std::vector<float> rises = loudnessRises(bands, peak, windowBlocks);
    const std::vector<float> sharpRises = loudnessRises(bands, peak, 1);

    std::vector<Ticks> onsets;
    for (std::int64_t block = 0; block < std::ssize(rises); ++block) {
        const auto largestWithin = [&](std::int64_t radius) {
            return std::ranges::max(blocksOf(rises, block - radius, block + radius + 1));
        };
        if (rises[block] < minRise || rises[block] < largestWithin(minGapBlocks) ||
            rises[block] < minRelativeRise * largestWithin(contextBlocks))
            continue;

        // The rise starts as soon as the window reaches the onset, so look for it inside the
        // window.
        const std::span<const float> window = blocksOf(sharpRises, block, block + windowBlocks);
        onsets.push_back(Rate(powerBlocksPerSecond)
                             .timeOf(block + (std::ranges::max_element(window) - window.begin())));
        block += minGapBlocks + windowBlocks - 1;
    }
    return onsets;
}

} // namespace ember::audio
