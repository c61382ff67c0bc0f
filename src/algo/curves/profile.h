#pragma once

#include "algo/image/color.h"

#include <memory>
#include <optional>
#include <vector>

/// Numbers and colours that vary over a fraction from 0 to 1: over a particle's life, with its
/// speed, or along its trail. These types are immutable and cheap to copy.
namespace ember {

constexpr std::size_t mostProfilePoints = 64;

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

    explicit UnitCurve(double level = 1) : UnitCurve(std::vector<Point>{{0, level}}) {}

    /// `points` must not be empty, and gets sorted. Two at one position make a discontinuity.
    explicit UnitCurve(std::vector<Point> points);

    const std::vector<Point>& points() const { return data_->points; }
    glm::dvec2 slopesAt(std::size_t index) const { return data_->slopes[index]; }
    bool isLevel() const { return points().size() == 1; }

    double at(double share) const { return isLevel() ? points()[0].value : curvedAt(share); }

    /// The area under the curve from 0 to `fraction`.
    double integralTo(double share) const;

    bool operator==(const UnitCurve& other) const { return points() == other.points(); }

private:
    struct Data {
        std::vector<Point> points;
        std::vector<glm::dvec2> slopes;
    };

    double curvedAt(double share) const;

    /// The polynomial coefficients of the segment after a point, lowest power first, for a
    /// parameter from 0 to 1 over that segment.
    glm::dvec4 cubicAfter(std::size_t index) const;

    std::shared_ptr<const Data> data_;
};

/// A gradient of colour stops, interpolated in Oklab.
class Ramp {
public:
    struct Point {
        double at = 0;
        Color color{1};

        bool operator==(const Point&) const = default;
    };

    /// White throughout.
    Ramp();

    /// `points` must not be empty, and gets sorted. Two at one position make a hard edge.
    explicit Ramp(std::vector<Point> points);

    const std::vector<Point>& points() const { return data_->points; }
    bool isLevel() const { return points().size() == 1; }

    Color colorAt(double share) const;

    /// Like `colorAt`, but in linear light with straight alpha, from a lookup table.
    glm::vec4 at(double share) const;

    bool operator==(const Ramp& other) const { return points() == other.points(); }

private:
    struct Data {
        std::vector<Point> points;
        std::vector<glm::vec4> table;
    };

    std::shared_ptr<const Data> data_;
};

inline double between(double a, double b, double share) {
    return a + (b - a) * share;
}

/// Blends linear colours by their square roots, so that equal steps look roughly equal.
template <class Shares>
glm::vec4 between(const glm::vec4& a, const glm::vec4& b, const Shares& shares) {
    const glm::vec4 root = glm::mix(glm::sqrt(a), glm::sqrt(b), shares);
    return {glm::vec3(root * root), glm::mix(a, b, shares).a};
}

/// A single curve or ramp, or a pair between which each particle picks a random blend.
template <class Line>
struct OneOrTwo {
    Line min{};
    std::optional<Line> max{};

    bool isLevel() const { return !max && min.isLevel(); }

    /// `random` returns the particle's blend factor, and is called only if `max` is set.
    template <class Draw>
    auto at(double share, Draw draw) const {
        const auto low = min.at(share);
        return max ? between(low, max->at(share), draw()) : low;
    }

    bool operator==(const OneOrTwo&) const = default;
};

using Profile = OneOrTwo<UnitCurve>;
using Gradient = OneOrTwo<Ramp>;

} // namespace ember
