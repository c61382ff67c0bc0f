#include "algo/curves/easing.h"

#include "core/portable_math.h"

#include <array>
#include <cmath>

namespace ember::curves {
namespace {

constexpr std::array methodNames{"bezier", "linear", "step",    "catmull-rom", "sine",
                                 "quad",   "cubic",  "quart",   "quint",       "expo",
                                 "circ",   "back",   "elastic", "bounce"};
constexpr std::array easeSuffixes{"-in", "-out", "-in-out"};

/// Keeps the overshoot of an in-out Back at the same fraction of the whole change.
constexpr double inOutBackGain = 1.525;

/// From 2⁻¹⁰ at time 0 to 1 at time 1.
double exponentialRise(double time) {
    return portable::pow(2, 10 * (time - 1));
}

/// Four arcs, each half as long as the next; the last is cut at its top.
double bounceIn(double time) {
    double left = time * 2.75;
    double halfWidth = 0.125;
    while (left > 2 * halfWidth && halfWidth < 1) {
        left -= 2 * halfWidth;
        halfWidth *= 2;
    }
    return left * (2 * halfWidth - left);
}

double elasticIn(const EasingParameters& parameters, double time) {
    const double turns = (1 - time) / parameters.period;
    if (parameters.amplitude >= 1) {
        const double phase = portable::asin(1 / parameters.amplitude) / (2 * portable::pi);
        return parameters.amplitude * exponentialRise(time) *
               portable::sinCosTurns(turns + phase).sin;
    }

    // A small oscillation still has to reach the key, so it grows over the last quarter period.
    const double gain =
        turns < 0.25 ? 1 + (parameters.amplitude - 1) * turns * 4 : parameters.amplitude;
    return gain * exponentialRise(time) * portable::sinCosTurns(turns).cos;
}

double easeIn(InterpolationMethod method, const EasingParameters& parameters, double t) {
    switch (method) {
    case InterpolationMethod::Sine:
        return 1 - portable::sinCosTurns(t / 4).cos;
    case InterpolationMethod::Quad:
        return t * t;
    case InterpolationMethod::Cubic:
        return t * t * t;
    case InterpolationMethod::Quart:
        return t * t * t * t;
    case InterpolationMethod::Quint:
        return t * t * t * t * t;
    case InterpolationMethod::Expo:
        return (exponentialRise(t) - exponentialRise(0)) / (1 - exponentialRise(0));
    case InterpolationMethod::Circ:
        return 1 - std::sqrt(1 - t * t);
    case InterpolationMethod::Back:
        return t * t * ((parameters.overshoot + 1) * t - parameters.overshoot);
    case InterpolationMethod::Elastic:
        return elasticIn(parameters, t);
    case InterpolationMethod::Bounce:
        return bounceIn(t);
    case InterpolationMethod::Step:
        return 0;
    default:
        return t;
    }
}

} // namespace

const std::vector<Interpolation>& allInterpolations() {
    static const std::vector<Interpolation> all = [] {
        std::vector<Interpolation> list;
        for (std::size_t i = 0; i < methodNames.size(); ++i) {
            const auto method = static_cast<InterpolationMethod>(i);
            list.push_back({method});
            if (list.back().isEasing())
                list.insert(list.end(),
                            {{method, EaseDirection::Out}, {method, EaseDirection::InOut}});
        }
        return list;
    }();
    return all;
}

std::string nameOf(Interpolation interpolation) {
    std::string name = methodNames.at(static_cast<std::size_t>(interpolation.method));
    if (interpolation.isEasing())
        name += easeSuffixes.at(static_cast<std::size_t>(interpolation.ease));
    return name;
}

double ease(Interpolation interpolation, const EasingParameters& parameters, double time) {
    if (time <= 0 || time >= 1)
        return time <= 0 ? 0 : 1;
    if (interpolation.ease == EaseDirection::In)
        return easeIn(interpolation.method, parameters, time);
    if (interpolation.ease == EaseDirection::Out)
        return 1 - easeIn(interpolation.method, parameters, 1 - time);

    EasingParameters halved = parameters;
    halved.overshoot *= inOutBackGain;
    return time < 0.5 ? easeIn(interpolation.method, halved, 2 * time) / 2
                      : 1 - easeIn(interpolation.method, halved, 2 - 2 * time) / 2;
}

} // namespace ember::curves
