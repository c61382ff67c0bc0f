#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ember {

/// How a value travels from one key to the next. From `Sine` on, they are easing families.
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

enum class Ease { In, Out, InOut };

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
    double amplitude = 1;       ///< Elastic, as a share of the change in value.
    double period = 0.3;        ///< Elastic, as a share of the eased time.

    bool operator==(const EasingShape&) const = default;
};

const std::vector<Interpolation>& allInterpolations();

/// As in files: "linear", "catmull-rom", "bounce-out".
std::string nameOf(Interpolation interpolation);

/// The share of the change made after the share `time` of a segment; 0 at 0 and 1 at 1.
/// Methods that use tangents count as linear.
double ease(Interpolation interpolation, const EasingShape& shape, double time);

} // namespace ember
