#include "algo/curves/easing.h"

#include "core/portable_math.h"

#include <array>
#include <cmath>

namespace ember {
namespace {

constexpr std::array methodNames{"bezier", "linear", "step",    "catmull-rom", "sine",
                                 "quad",   "cubic",  "quart",   "quint",       "expo",
                                 "circ",   "back",   "elastic", "bounce"};
constexpr std::array easeSuffixes{"-in", "-out", "-in-out"};

/// Keeps the overshoot of an in-out Back at the same fraction of the whole change.
constexpr double halvedBackGain = 1.525;

/// From 2⁻¹⁰ at time 0 to 1 at time 1.
double growth(double time) {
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

double elasticIn(const EasingShape& shape, double time) {
    const double turns = (1 - time) / shape.period;
    if (shape.amplitude >= 1) {
        const double phase = portable::asin(1 / shape.amplitude) / (2 * portable::pi);
        return shape.amplitude * growth(time) * portable::sinCosTurns(turns + phase).sin;
    }

    // A small oscillation still has to reach the key, so it grows over the last quarter period.
    const double gain = turns < 0.25 ? 1 + (shape.amplitude - 1) * turns * 4 : shape.amplitude;
    return gain * growth(time) * portable::sinCosTurns(turns).cos;
}

double easeIn(Method method, const EasingShape& shape, double t) {
    switch (method) {
    case Method::Sine:
        return 1 - portable::sinCosTurns(t / 4).cos;
    case Method::Quad:
        return t * t;
    case Method::Cubic:
        return t * t * t;
    case Method::Quart:
        return t * t * t * t;
    case Method::Quint:
        return t * t * t * t * t;
    case Method::Expo:
        return (growth(t) - growth(0)) / (1 - growth(0));
    case Method::Circ:
        return 1 - std::sqrt(1 - t * t);
    case Method::Back:
        return t * t * ((shape.overshoot + 1) * t - shape.overshoot);
    case Method::Elastic:
        return elasticIn(shape, t);
    case Method::Bounce:
        return bounceIn(t);
    case Method::Step:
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
            const auto method = static_cast<Method>(i);
            list.push_back({method});
            if (list.back().isEasing())
                list.insert(list.end(), {{method, Ease::Out}, {method, Ease::InOut}});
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

double ease(Interpolation interpolation, const EasingShape& shape, double time) {
    if (time <= 0 || time >= 1)
        return time <= 0 ? 0 : 1;
    if (interpolation.ease == Ease::In)
        return easeIn(interpolation.method, shape, time);
    if (interpolation.ease == Ease::Out)
        return 1 - easeIn(interpolation.method, shape, 1 - time);

    EasingShape halved = shape;
    halved.overshoot *= halvedBackGain;
    return time < 0.5 ? easeIn(interpolation.method, halved, 2 * time) / 2
                      : 1 - easeIn(interpolation.method, halved, 2 - 2 * time) / 2;
}

} // namespace ember
