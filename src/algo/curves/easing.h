#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ember::curves {

/// How a value is interpolated from one key to the next. `Sine` and all later methods are easings.
enum class InterpolationMethod {
    Bezier,
    Linear,
    Step,
    CatmullRom,
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
};

/// Which end of a segment an easing applies to.
enum class EaseDirection { In, Out, InOut };

/// The interpolation of one segment: a method and, for easings, a direction.
struct Interpolation {
    InterpolationMethod method = InterpolationMethod::Bezier;
    EaseDirection ease = EaseDirection::In; ///< `In` unless the method is an easing family.

    bool isEasing() const { return method >= InterpolationMethod::Sine; }
    bool usesTangents() const {
        return method == InterpolationMethod::Bezier || method == InterpolationMethod::CatmullRom;
    }
    bool operator==(const Interpolation&) const = default;
};

/// Tunes the `Back` and `Elastic` families.
struct EasingParameters {
    double overshoot = 1.70158; ///< Back; this value goes 10% too far.
    double amplitude = 1;       ///< Elastic, as a fraction of the change in value.
    double period = 0.3;        ///< Elastic, as a fraction of the eased time.

    bool operator==(const EasingParameters&) const = default;
};

const std::vector<Interpolation>& allInterpolations();

/// The name used in files, such as "linear", "catmull-rom" or "bounce-out".
std::string nameOf(Interpolation interpolation);

/// The fraction of the change completed at fraction `time` of a segment; 0 at 0 and 1 at 1. Methods
/// that use tangents count as linear.
double ease(Interpolation interpolation, const EasingParameters& parameters, double time);

} // namespace ember::curves
