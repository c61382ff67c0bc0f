#include "algo/flight.h"

#include "core/portable_math.h"

namespace ember {

Flight::Flight(double dragPerSecond, double seconds) {
    const double loss = dragPerSecond * seconds;
    if (loss < 1e-3) {
        // The closed form cancels badly here, so take its series.
        fall = seconds * seconds * (0.5 - loss * (1.0 / 6 - loss * (1.0 / 24 - loss / 120)));
        reach = seconds - dragPerSecond * fall;
        decay = 1 - dragPerSecond * reach;
    } else {
        decay = portable::exp(-loss);
        reach = (1 - decay) / dragPerSecond;
        fall = (seconds - reach) / dragPerSecond;
    }
}

} // namespace ember
