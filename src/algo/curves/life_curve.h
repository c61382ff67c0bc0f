#pragma once

#include "algo/image/color.h"

#include <memory>
#include <optional>
#include <span>
#include <vector>

/// Numbers and colours that vary over a fraction from 0 to 1: over a particle's life, with its
/// speed, or along its trail. These types are immutable and cheap to copy.
namespace ember::curves {

constexpr std::size_t maxLifeCurvePoints = 64;

/// A piecewise cubic through points. It is constant before the first point and after the last.
class UnitCurve {
public:
    struct Point {
        double at = 0;
        double value = 0;

        /// The incoming and outgoing slopes. If unset, the curve is smooth and never overshoots.
        std::optional<glm::dvec2> slopes{};

        bool operator==(const Point&) const = default;
    };

    explicit UnitCurve(double constant = 1) : UnitCurve(std::vector<Point>{{0, constant}}) {}

    /// `points` must not be empty, and gets sorted. Two at one position make a discontinuity.
    explicit UnitCurve(std::vector<Point> points);

    const std::vector<Point>& points() const { return data_->points; }
    glm::dvec2 slopesAt(std::size_t index) const { return data_->slopes[index]; }
    bool isConstant() const { return points().size() == 1; }

    double at(double fraction) const {
        return isConstant() ? points()[0].value : interpolateAt(fraction);
    }

    /// The same for many fractions at once, with SIMD and in single precision.
    void evaluate(std::span<const float> fractions, std::span<float> values) const;

    /// The area under the curve from 0 to `fraction`.
    double integralTo(double fraction) const;

    bool operator==(const UnitCurve& other) const { return points() == other.points(); }

private:
    /// The stretch between two points, in single precision.
    struct Segment {
        float start;
        float end;
        float perFraction;
        float lastValue;
        glm::vec4 cubic;
    };

    struct Data {
        std::vector<Point> points;
        std::vector<glm::dvec2> slopes;
        std::vector<Segment> segments;

        /// The polynomial coefficients of the segment after a point, lowest power first, for a
        /// parameter from 0 to 1 over that segment.
        glm::dvec4 segmentCoefficients(std::size_t index) const;
    };

    double interpolateAt(double fraction) const;

    std::shared_ptr<const Data> data_;
};

/// A gradient of colour stops, interpolated in Oklab.
class ColorRamp {
public:
    struct Point {
        double at = 0;
        image::Color color{1};

        bool operator==(const Point&) const = default;
    };

    /// White throughout.
    ColorRamp();

    /// `points` must not be empty, and gets sorted. Two at one position make a hard edge.
    explicit ColorRamp(std::vector<Point> points);

    const std::vector<Point>& points() const { return data_->points; }
    bool isConstant() const { return points().size() == 1; }

    image::Color colorAt(double fraction) const;

    /// Like `colorAt`, but in linear light with straight alpha, from a lookup table.
    glm::vec4 at(double fraction) const;

    /// Multiplies each colour by the ramp's colour at the fraction with the same index.
    void multiply(std::span<const float> fractions, std::span<glm::vec4> colors) const;

    bool operator==(const ColorRamp& other) const { return points() == other.points(); }

private:
    struct Data {
        std::vector<Point> points;
        std::vector<glm::vec4> table;
    };

    std::shared_ptr<const Data> data_;
};

inline double blendValues(double a, double b, double fraction) {
    return a + (b - a) * fraction;
}

/// Blends linear colours by their square roots, so that equal steps look roughly equal.
template <class Shares>
glm::vec4 blendValues(const glm::vec4& a, const glm::vec4& b, const Shares& fractions) {
    const glm::vec4 root = glm::mix(glm::sqrt(a), glm::sqrt(b), fractions);
    return {glm::vec3(root * root), glm::mix(a, b, fractions).a};
}

/// A single curve or ramp, or a pair between which each particle picks a random blend.
template <class Line>
struct MinMax {
    Line min{};
    std::optional<Line> max{};

    bool isConstant() const { return !max && min.isConstant(); }
    bool staysAt(double value) const { return isConstant() && min.at(0) == value; }

    /// `random` returns the particle's blend factor, and is called only if `max` is set.
    template <class Random>
    auto at(double fraction, Random random) const {
        const auto low = min.at(fraction);
        return max ? blendValues(low, max->at(fraction), random()) : low;
    }

    bool operator==(const MinMax&) const = default;
};

using LifeCurve = MinMax<UnitCurve>;
using Gradient = MinMax<ColorRamp>;

} // namespace ember::curves
