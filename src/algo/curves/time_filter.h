#pragma once

#include "core/time.h"

#include <functional>
#include <map>
#include <mutex>
#include <vector>

namespace ember::curves {

/// A value as a function of time.
using Signal = std::function<double(Ticks)>;

/// The weights of a convolution, one for each sample of `TimeFilter`'s grid.
struct Kernel {
    std::int64_t first = 0; ///< The offset of the first weight; negative is earlier.
    std::vector<double> weights;
};

/// −`strength`·σ²·G″, for a Gaussian G of width σ. Added to a motion, it is the cartoon animation
/// filter of Wang, Drucker, Agrawala and Cohen: anticipation and follow-through. Sums to 0.
Kernel cartoonKernel(double strength, double sigmaSeconds);

/// The impulse response of a mass that follows the signal on a damped spring. Sums to 1.
Kernel springKernel(double hertz, double dampingRatio);

/// A signal convolved with a kernel. It is evaluated on a fixed time grid in cached blocks, so the
/// costs of stacked filters add instead of multiplying, and results do not depend on earlier
/// queries. It is thread-safe.
class TimeFilter {
public:
    static constexpr Ticks sampleSpacing = ticksPerSecond / 240;

    /// `gain` is what the kernel sums to; knowing it keeps a constant signal exactly constant.
    TimeFilter(Signal input, Kernel kernel, double gain)
        : input_(std::move(input)), kernel_(std::move(kernel)), gain_(gain) {}

    double valueAt(Ticks time) const;

    /// How far past the evaluated time the filter reads its input.
    Ticks lookAhead() const {
        return (kernel_.first + std::ssize(kernel_.weights) + 2) * sampleSpacing;
    }

private:
    std::vector<double> convolveBlock(std::int64_t block) const;

    Signal input_;
    Kernel kernel_;
    double gain_;
    mutable std::mutex mutex_;
    mutable std::map<std::int64_t, std::vector<double>> blocks_;
};

} // namespace ember::curves
