#include "algo/dynamics/ballistic_step.h"

#include "core/portable_math.h"

namespace ember::dynamics {

BallisticStep::BallisticStep(double dragPerSecond, double seconds) {
    const double loss = dragPerSecond * seconds;
    if (loss < maxSeriesLoss) {
        *this = fromSeries(dragPerSecond, seconds);
    } else {
        velocityDecay = portable::exp(-loss);
        velocityFactor = (1 - velocityDecay) / dragPerSecond;
        accelerationFactor = (seconds - velocityFactor) / dragPerSecond;
    }
}

} // namespace ember::dynamics
