#include "core/portable_math.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace ember::portable {
namespace {

constexpr double ln2 = 0.6931471805599453;

/// 1/first!, 1/(first + stride)!, …
template <std::size_t Count>
constexpr std::array<double, Count> inverseFactorials(int first, int stride) {
    std::array<double, Count> terms{};
    double factorial = 1;
    int reached = 0;
    for (std::size_t i = 0; i < Count; ++i) {
        while (reached < first + stride * static_cast<int>(i))
            factorial *= ++reached;
        terms[i] = 1 / factorial;
    }
    return terms;
}

/// 1, 1/3, 1/5, …
constexpr std::array<double, 12> inverseOdds = [] {
    std::array<double, 12> terms{};
    for (std::size_t i = 0; i < terms.size(); ++i)
        terms[i] = 1.0 / static_cast<double>(2 * i + 1);
    return terms;
}();

template <std::size_t Count>
double polynomial(const std::array<double, Count>& coefficients, double x) {
    double sum = 0;
    for (std::size_t i = Count; i-- > 0;)
        sum = sum * x + coefficients[i];
    return sum;
}

/// Avoids `std::floor`, which compiles to a call unless the target has a rounding instruction.
double inlineFloor(double x) {
    if (!(std::abs(x) < 0x1p52))
        return x;
    const auto whole = static_cast<std::int64_t>(x);
    return static_cast<double>(whole - (static_cast<double>(whole) > x ? 1 : 0));
}

/// For `x` in [0, 1]. Halving the angle twice makes the series converge quickly.
double smallAtan(double x) {
    x /= 1 + std::sqrt(1 + x * x);
    x /= 1 + std::sqrt(1 + x * x);
    return 4 * x * polynomial(inverseOdds, -x * x);
}

/// Each term of a series depends on the previous term, so several series are interleaved.
template <std::size_t Count>
std::array<SinCos, Count> sinesAndCosines(const std::array<double, Count>& turns) {
    static constexpr auto sinTerms = inverseFactorials<9>(1, 2);
    static constexpr auto cosTerms = inverseFactorials<9>(0, 2);

    std::array<double, Count> quarters{};
    std::array<double, Count> x{};
    for (std::size_t i = 0; i < Count; ++i) {
        quarters[i] = inlineFloor(turns[i] * 4 + 0.5);
        x[i] = (turns[i] - quarters[i] / 4) * 2 * pi;
    }
    std::array<SinCos, Count> sums{};
    for (std::size_t term = sinTerms.size(); term-- > 0;) {
        for (std::size_t i = 0; i < Count; ++i)
            sums[i] = {sums[i].sin * (-x[i] * x[i]) + sinTerms[term],
                       sums[i].cos * (-x[i] * x[i]) + cosTerms[term]};
    }
    for (std::size_t i = 0; i < Count; ++i) {
        // A table, since a branch on the quadrant of a random angle would be mispredicted.
        const double sin = x[i] * sums[i].sin;
        const std::array<double, 5> cycle{sin, sums[i].cos, -sin, -sums[i].cos, sin};
        const std::size_t quadrant =
            std::abs(quarters[i]) < 0x1p62 ? static_cast<std::int64_t>(quarters[i]) & 3 : 0;
        sums[i] = {cycle[quadrant], cycle[quadrant + 1]};
    }
    return sums;
}

} // namespace

SinCos sinCosTurns(double turns) {
    return sinesAndCosines<1>({turns})[0];
}

std::array<SinCos, 3> sinCosTurns(const std::array<double, 3>& turns) {
    return sinesAndCosines(turns);
}

SinCos sinCos(double radians) {
    return sinCosTurns(radians / (2 * pi));
}

double atan2(double y, double x) {
    const double absX = std::abs(x);
    const double absY = std::abs(y);
    if (absX == 0 && absY == 0)
        return 0;

    const double acute = absY <= absX ? smallAtan(absY / absX) : pi / 2 - smallAtan(absX / absY);
    return std::copysign(x < 0 ? pi - acute : acute, y);
}

double asin(double x) {
    return atan2(x, std::sqrt(std::max(0.0, (1 - x) * (1 + x))));
}

double exp(double x) {
    static constexpr auto terms = inverseFactorials<14>(0, 1);

    x = std::clamp(x, -800.0, 800.0);
    const double binaryExponent = std::floor(x / ln2 + 0.5);
    return std::ldexp(polynomial(terms, x - binaryExponent * ln2),
                      static_cast<int>(binaryExponent));
}

double log(double x) {
    int binaryExponent = 0;
    double mantissa = std::frexp(x, &binaryExponent);
    if (mantissa < 0.7) {
        mantissa *= 2;
        --binaryExponent;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    return 2 * ratio * polynomial(inverseOdds, ratio * ratio) + binaryExponent * ln2;
}

double pow(double base, double exponent) {
    return base > 0 ? exp(exponent * log(base)) : 0;
}

} // namespace ember::portable
