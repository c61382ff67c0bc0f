#include "algo/dynamics/ballistic_step.h"

#include "core/portable_math.h"

namespace ember::dynamics {

BallisticStep::BallisticStep(double dragPerSecond, double seconds) {
    const double loss = dragPerSecond * seconds;
    if (dragPerSecond == 0) {
        velocityDecay = 1;
        velocityFactor = seconds;
        accelerationFactor = seconds * seconds / 2;
    } else if (loss < maxSeriesLoss) {
        *this = fromSeries(dragPerSecond, seconds);
    } else {
        velocityDecay = portable::exp(-loss);
        velocityFactor = (1 - velocityDecay) / dragPerSecond;
        accelerationFactor = (seconds - velocityFactor) / dragPerSecond;
    }
}

} // namespace ember::dynamics
