#include "algo/noise.h"

#include "core/hash.h"

#include <cmath>

namespace ember {

double perlinNoise(double x, std::uint64_t seed) {
    const auto cell = static_cast<std::int64_t>(std::floor(x));
    const double t = x - std::floor(x);
    const double fromLeft = (2 * unitInterval(combine(seed, cell)) - 1) * t;
    const double fromRight = (2 * unitInterval(combine(seed, cell + 1)) - 1) * (t - 1);
    const double fade = t * t * t * (t * (6 * t - 15) + 10);
    return 2 * (fromLeft + (fromRight - fromLeft) * fade);
}

double fractalNoise(double x, std::uint64_t seed, int octaves, double persistence) {
    double sum = 0;
    double total = 0;
    double strength = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        // Each octave is shifted, so that their zeros do not fall together.
        const std::uint64_t octaveSeed = combine(seed, octave);
        sum += strength * perlinNoise(x + unitInterval(octaveSeed), octaveSeed);
        total += strength;
        strength *= persistence;
        x *= 2;
    }
    return sum / total;
}

} // namespace ember
