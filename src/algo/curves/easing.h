#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ember {

/// How a value is interpolated from one key to the next. `Sine` and all later methods are easings.
enum class Method {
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
enum class Ease { In, Out, InOut };

/// The interpolation of one segment: a method and, for easings, a direction.
struct Interpolation {
    Method method = Method::Bezier;
    Ease ease = Ease::In; ///< `In` unless the method is an easing family.

    bool isEasing() const { return method >= Method::Sine; }
    bool usesTangents() const { return method == Method::Bezier || method == Method::CatmullRom; }
    bool operator==(const Interpolation&) const = default;
};

/// Tunes the `Back` and `Elastic` families.
struct EasingShape {
    double overshoot = 1.70158; ///< Back; this value goes 10% too far.
    double amplitude = 1;       ///< Elastic, as a fraction of the change in value.
    double period = 0.3;        ///< Elastic, as a fraction of the eased time.

    bool operator==(const EasingShape&) const = default;
};

const std::vector<Interpolation>& allInterpolations();

/// The name used in files, such as "linear", "catmull-rom" or "bounce-out".
std::string nameOf(Interpolation interpolation);

/// The fraction of the change completed at fraction `time` of a segment; 0 at 0 and 1 at 1. Methods
/// that use tangents count as linear.
double ease(Interpolation interpolation, const EasingShape& shape, double time);

} // namespace ember
