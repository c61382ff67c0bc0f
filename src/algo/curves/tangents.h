#pragma once

#include "algo/curves/key.h"

namespace ember::curves {

/// A segment beside a key: its duration, and its average rate of change per second.
template <class Slope>
struct Secant {
    double seconds;
    Slope slope;
};

/// The slope of the chord between a key's two neighbours.
template <class Slope>
Slope chordSlope(const Secant<Slope>& in, const Secant<Slope>& out) {
    return (in.slope * in.seconds + out.slope * out.seconds) / (in.seconds + out.seconds);
}

/// The chord slope, limited so that neither segment overshoots: flat at a peak or a plateau.
inline double clampedSlope(const Secant<double>& in, const Secant<double>& out) {
    if (in.slope * out.slope <= 0)
        return 0;
    const double maxSlope = 3 * std::min(std::abs(in.slope), std::abs(out.slope));
    return glm::clamp(chordSlope(in, out), -maxSlope, maxSlope);
}

inline glm::dvec3 clampedSlope(const Secant<glm::dvec3>& in, const Secant<glm::dvec3>& out) {
    const glm::dvec3 chord = chordSlope(in, out);
    if (glm::dot(chord, in.slope) <= 0 || glm::dot(chord, out.slope) <= 0)
        return glm::dvec3(0);
    const double maxSlope = 3 * std::min(glm::length(in.slope), glm::length(out.slope));
    return chord * std::min(1.0, maxSlope / glm::length(chord));
}

/// Evaluates a cubic Hermite segment of duration `span` at fraction `t`.
template <class Vector>
Vector hermite(const Vector& from, const Vector& fromSlope, const Vector& to, const Vector& toSlope,
               double span, double t) {
    return glm::mix(from, to, t * t * (3 - 2 * t)) +
           span * t * (1 - t) * ((1 - t) * fromSlope - t * toSlope);
}

/// How an automatic tangent is computed.
enum class TangentMode { Clamped, Smooth, CatmullRom };

/// The automatic slope at key `index`, given the secants between all keys (at least one).
/// `isSeamless` means that the curve loops from its last key to its first without a jump.
template <class Slope>
Slope automaticSlope(const std::vector<Secant<Slope>>& secants, std::size_t index, TangentMode mode,
                     Extrapolation extrapolation, bool isSeamless) {
    const bool first = index == 0;
    const bool last = index == secants.size();
    const Secant<Slope>& in = first ? secants.back() : secants[index - 1];
    const Secant<Slope>& out = last ? secants.front() : secants[index];

    if ((first || last) && !isSeamless) {
        const bool extrapolatesLinearly =
            (first ? extrapolation.before : extrapolation.after) == ExtrapolationMode::Linear;
        if (extrapolatesLinearly || mode == TangentMode::CatmullRom)
            return first ? out.slope : in.slope;
        return Slope(0);
    }
    return mode == TangentMode::Clamped ? clampedSlope(in, out) : chordSlope(in, out);
}

/// The automatic tangent mode of `key` for a segment that is interpolated by `method`.
inline TangentMode tangentModeFor(const Key& key, InterpolationMethod method) {
    if (method == InterpolationMethod::CatmullRom)
        return TangentMode::CatmullRom;
    return key.handleType == HandleType::Automatic ? TangentMode::Smooth : TangentMode::Clamped;
}

} // namespace ember::curves
