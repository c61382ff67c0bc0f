#include "algo/curves/time_filter.h"

#include "core/portable_math.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ember::curves {
namespace {

constexpr std::int64_t blockSamples = 240;
constexpr std::size_t maxCachedBlocks = 2048;
constexpr double spacingSeconds = toSeconds(TimeFilter::sampleSpacing);

/// Kernels are cut where they have fallen to about a ten-thousandth.
constexpr double gaussianSigmas = 5;
constexpr double springTimeConstants = 11;

} // namespace

Kernel cartoonKernel(double strength, double sigmaSeconds) {
    const auto tapRadius =
        static_cast<std::int64_t>(std::ceil(gaussianSigmas * sigmaSeconds / spacingSeconds));
    const double step = spacingSeconds / sigmaSeconds;
    Kernel kernel{-tapRadius, {}};
    for (std::int64_t i = -tapRadius; i <= tapRadius; ++i) {
        const double u = static_cast<double>(i) * step;
        kernel.weights.push_back(strength * (1 - u * u) * portable::exp(-u * u / 2) * step /
                                 std::sqrt(2 * portable::pi));
    }
    return kernel;
}

Kernel springKernel(double hertz, double dampingRatio) {
    const double zeta = std::min(dampingRatio, 0.9999);
    const double decay = zeta * 2 * portable::pi * hertz;
    const double dampedHertz = hertz * std::sqrt(1 - zeta * zeta);
    const auto tapRadius =
        static_cast<std::int64_t>(std::ceil(springTimeConstants / decay / spacingSeconds));

    Kernel kernel{-tapRadius, {}};
    for (std::int64_t ago = tapRadius; ago >= 0; --ago) {
        const double seconds = static_cast<double>(ago) * spacingSeconds;
        kernel.weights.push_back(portable::exp(-decay * seconds) *
                                 portable::sinCosTurns(dampedHertz * seconds).sin);
    }
    const double total = std::accumulate(kernel.weights.begin(), kernel.weights.end(), 0.0);
    for (double& weight : kernel.weights)
        weight /= total;
    return kernel;
}

double TimeFilter::valueAt(Ticks time) const {
    const std::int64_t sample = floorDivide(time, sampleSpacing);
    const std::int64_t block = floorDivide(sample, blockSamples);

    const std::scoped_lock lock(mutex_);
    if (blocks_.size() > maxCachedBlocks)
        blocks_.clear();
    std::vector<double>& samples = blocks_[block];
    if (samples.empty())
        samples = convolveBlock(block);

    // Catmull-Rom through the four samples around the time.
    const double* window = &samples[sample - block * blockSamples];
    const double t =
        static_cast<double>(time - sample * sampleSpacing) / static_cast<double>(sampleSpacing);
    const double rise = window[2] - window[1];
    const double startSlope = (window[2] - window[0]) / 2;
    const double endSlope = (window[3] - window[1]) / 2;
    return window[1] + t * (startSlope + t * (3 * rise - 2 * startSlope - endSlope +
                                              t * (startSlope + endSlope - 2 * rise)));
}

std::vector<double> TimeFilter::convolveBlock(std::int64_t block) const {
    // One extra sample before the block and two after it, for interpolation.
    std::vector<double> output(blockSamples + 3);
    std::vector<double> input(output.size() + kernel_.weights.size());
    for (std::int64_t i = 0; i < std::ssize(input); ++i)
        input[i] = input_((block * blockSamples - 1 + kernel_.first + i) * sampleSpacing);

    for (std::size_t i = 0; i < output.size(); ++i) {
        const double now = input[i - kernel_.first];
        double sum = 0;
        for (std::size_t tap = 0; tap < kernel_.weights.size(); ++tap)
            sum += kernel_.weights[tap] * (input[i + tap] - now);
        output[i] = gain_ * now + sum;
    }
    return output;
}

} // namespace ember::curves
