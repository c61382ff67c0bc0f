#pragma once

#include "algo/image/color.h"

#include <memory>
#include <optional>
#include <vector>

/// Numbers and colours that change as a share runs from 0 to 1: over a particle's life, with its
/// speed, or along its trail. They are immutable and cheap to copy.
namespace ember {

constexpr std::size_t mostProfilePoints = 64;

/// A cubic through points, level before the first and after the last.
class UnitCurve {
public:
    struct Point {
        double at = 0;
        double value = 0;

        /// Arriving and leaving. Without them the curve is smooth and never overshoots.
        std::optional<glm::dvec2> slopes{};

        bool operator==(const Point&) const = default;
    };

    explicit UnitCurve(double level = 1) : UnitCurve(std::vector<Point>{{0, level}}) {}

    /// `points` is not empty. They are sorted; two at one place make a jump.
    explicit UnitCurve(std::vector<Point> points);

    const std::vector<Point>& points() const { return data_->points; }
    glm::dvec2 slopesAt(std::size_t index) const { return data_->slopes[index]; }
    bool isLevel() const { return points().size() == 1; }

    double at(double share) const { return isLevel() ? points()[0].value : curvedAt(share); }

    /// The area under the curve from 0 to `share`.
    double integralTo(double share) const;

    bool operator==(const UnitCurve& other) const { return points() == other.points(); }

private:
    struct Data {
        std::vector<Point> points;
        std::vector<glm::dvec2> slopes;
    };

    double curvedAt(double share) const;

    /// The stretch after a point, as coefficients of the powers of the share of that stretch.
    glm::dvec4 cubicAfter(std::size_t index) const;

    std::shared_ptr<const Data> data_;
};

/// Colours at places, blended in Oklab.
class Ramp {
public:
    struct Point {
        double at = 0;
        Color color{1};

        bool operator==(const Point&) const = default;
    };

    /// White throughout.
    Ramp();

    /// As for a curve.
    explicit Ramp(std::vector<Point> points);

    const std::vector<Point>& points() const { return data_->points; }
    bool isLevel() const { return points().size() == 1; }

    Color colorAt(double share) const;

    /// The same in linear light with straight alpha, from a table.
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

/// Light is blended by its square root, so that even shares look about even.
template <class Shares>
glm::vec4 between(const glm::vec4& a, const glm::vec4& b, const Shares& shares) {
    const glm::vec4 root = glm::mix(glm::sqrt(a), glm::sqrt(b), shares);
    return {glm::vec3(root * root), glm::mix(a, b, shares).a};
}

/// One curve or ramp, or two between which each particle draws its own.
template <class Line>
struct OneOrTwo {
    Line min{};
    std::optional<Line> max{};

    bool isLevel() const { return !max && min.isLevel(); }

    /// `draw` gives the particle's place between the two, and is called only if there are two.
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
