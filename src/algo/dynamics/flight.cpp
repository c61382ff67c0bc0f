#include "algo/dynamics/flight.h"

#include "core/portable_math.h"

namespace ember {

Flight::Flight(double dragPerSecond, double seconds) {
    const double loss = dragPerSecond * seconds;
    if (loss < briefLoss) {
        *this = brief(dragPerSecond, seconds);
    } else {
        decay = portable::exp(-loss);
        reach = (1 - decay) / dragPerSecond;
        fall = (seconds - reach) / dragPerSecond;
    }
}

} // namespace ember
