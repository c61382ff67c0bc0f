#pragma once

#include <array>

/// Transcendental functions built from IEEE arithmetic alone. The C library picks its versions
/// by CPU, so anything that can reach simulated state uses these, which give the same bits on
/// every machine. They are good to about 1e-14.
namespace ember::portable {

constexpr double pi = 3.141592653589793;

struct SinCos {
    double sin;
    double cos;
};

/// Of an angle in whole turns; exact at every quarter turn.
SinCos sinCosTurns(double turns);
SinCos sinCos(double radians);

/// The same bits as one at a time, and quicker.
std::array<SinCos, 3> sinCosTurns(const std::array<double, 3>& turns);

double atan2(double y, double x);
double asin(double x);
double exp(double x);

/// `x` is positive.
double log(double x);

/// Zero for a base of zero or less.
double pow(double base, double exponent);

} // namespace ember::portable
