#pragma once

#include <array>

/// Transcendental functions built from IEEE arithmetic alone. The C library picks its versions
/// by CPU, so anything that can reach simulated state uses these, which give the same bits on
/// every machine. They are good to about 1e-14.
namespace ember::portable {

constexpr double pi = 3.141592653589793;

/// The sine and cosine of one angle.
struct SinCos {
    double sin;
    double cos;
};

/// Takes an angle in turns (1 is 360°). The result is exact at every quarter turn.
SinCos sinCosTurns(double turns);
SinCos sinCos(double radians);

/// Gives the same bits as three separate calls, but is faster.
std::array<SinCos, 3> sinCosTurns(const std::array<double, 3>& turns);

double atan2(double y, double x);
double asin(double x);
double exp(double x);

/// `x` must be positive.
double log(double x);

/// Zero for a base of zero or less.
double pow(double base, double exponent);

} // namespace ember::portable
