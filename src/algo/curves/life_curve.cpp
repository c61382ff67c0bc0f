#include "algo/curves/life_curve.h"

#include "algo/curves/tangents.h"
#include "algo/dynamics/lanes.h"

#include <algorithm>

namespace ember::curves {
namespace {

constexpr int rampSteps = 256;

template <class Point>
std::vector<Point> sortedByPosition(std::vector<Point> points) {
    std::stable_sort(points.begin(), points.end(),
                     [](const Point& a, const Point& b) { return a.at < b.at; });
    return points;
}

/// The number of points at or before `fraction`.
template <class Point>
std::size_t countPointsUpTo(const std::vector<Point>& points, double fraction) {
    std::size_t count = 0;
    while (count < points.size() && points[count].at <= fraction)
        ++count;
    return count;
}

/// The automatic slope at a point. An endpoint, or either side of a discontinuity, aims straight at
/// its neighbour, so two points make a line.
double smoothSlope(const std::vector<UnitCurve::Point>& points, std::size_t index) {
    const auto secantAfter = [&](std::size_t first) -> std::optional<Secant<double>> {
        if (first + 1 >= points.size() || points[first + 1].at - points[first].at < 1e-9)
            return std::nullopt;
        const double width = points[first + 1].at - points[first].at;
        return Secant<double>{width, (points[first + 1].value - points[first].value) / width};
    };
    const auto in = index > 0 ? secantAfter(index - 1) : std::nullopt;
    const auto out = secantAfter(index);
    if (in && out)
        return clampedSlope(*in, *out);
    return in.value_or(out.value_or(Secant<double>{})).slope;
}

image::Color interpolateRamp(const std::vector<ColorRamp::Point>& points, double fraction) {
    const std::size_t passed = countPointsUpTo(points, fraction);
    if (passed == 0 || passed == points.size())
        return (passed == 0 ? points.front() : points.back()).color;

    const ColorRamp::Point& from = points[passed - 1];
    const ColorRamp::Point& to = points[passed];
    if (fraction == from.at || from.color == to.color)
        return from.color;
    return image::fromOklab(glm::mix(image::toOklab(from.color), image::toOklab(to.color),
                                     (fraction - from.at) / (to.at - from.at)));
}

} // namespace

UnitCurve::UnitCurve(std::vector<Point> points) {
    Data data{sortedByPosition(std::move(points)), {}, {}};
    for (std::size_t i = 0; i < data.points.size(); ++i)
        data.slopes.push_back(
            data.points[i].slopes.value_or(glm::dvec2(smoothSlope(data.points, i))));
    for (std::size_t i = 0; i + 1 < data.points.size(); ++i) {
        const Point& from = data.points[i];
        const Point& to = data.points[i + 1];
        data.segments.push_back({static_cast<float>(from.at), static_cast<float>(to.at),
                                 static_cast<float>(1 / std::max(to.at - from.at, 1e-30)),
                                 static_cast<float>(to.value), data.segmentCoefficients(i)});
    }
    data_ = std::make_shared<const Data>(std::move(data));
}

double UnitCurve::interpolateAt(double fraction) const {
    const std::vector<Point>& all = points();
    const std::size_t passed = countPointsUpTo(all, fraction);
    if (passed == 0 || passed == all.size())
        return (passed == 0 ? all.front() : all.back()).value;

    const glm::dvec4 cubic = data_->segmentCoefficients(passed - 1);
    const double u = (fraction - all[passed - 1].at) / (all[passed].at - all[passed - 1].at);
    return cubic[0] + u * (cubic[1] + u * (cubic[2] + u * cubic[3]));
}

/// Each segment overwrites the values from its start on. With the few points that a curve has,
/// that is quicker than a look-up table, and keeps corners and jumps exact.
void UnitCurve::evaluate(std::span<const float> fractions, std::span<float> values) const {
    dynamics::withSimd([&data = *data_, fractions, values] {
        std::ranges::fill(values, static_cast<float>(data.points.front().value));
        for (const Segment& segment : data.segments) {
            const auto [start, end, perFraction, last, cubic] = segment;
            for (std::size_t i = 0; i < fractions.size(); ++i) {
                const float u = (fractions[i] - start) * perFraction;
                const float within = cubic.x + u * (cubic.y + u * (cubic.z + u * cubic.w));
                const float before = values[i];
                const float reached = fractions[i] >= end ? last : within;
                values[i] = fractions[i] >= start ? reached : before;
            }
        }
    });
}

double UnitCurve::integralTo(double fraction) const {
    const std::vector<Point>& all = points();
    double area = all.front().value * std::min(fraction, all.front().at) +
                  all.back().value * std::max(0.0, fraction - all.back().at);
    for (std::size_t i = 0; i + 1 < all.size() && all[i].at < fraction; ++i) {
        const double width = all[i + 1].at - all[i].at;
        const double u = fraction < all[i + 1].at ? (fraction - all[i].at) / width : 1;
        const glm::dvec4 cubic = data_->segmentCoefficients(i) / glm::dvec4(1, 2, 3, 4);
        area += width * u * (cubic[0] + u * (cubic[1] + u * (cubic[2] + u * cubic[3])));
    }
    return area;
}

glm::dvec4 UnitCurve::Data::segmentCoefficients(std::size_t index) const {
    const Point& from = points[index];
    const Point& to = points[index + 1];
    const double rise = to.value - from.value;
    const double startSlope = slopes[index].y * (to.at - from.at);
    const double endSlope = slopes[index + 1].x * (to.at - from.at);
    return {from.value, startSlope, 3 * rise - 2 * startSlope - endSlope,
            startSlope + endSlope - 2 * rise};
}

ColorRamp::ColorRamp() : ColorRamp(std::vector<Point>(1)) {}

ColorRamp::ColorRamp(std::vector<Point> points) {
    Data data{sortedByPosition(std::move(points)), {}};
    const int steps = data.points.size() == 1 ? 0 : rampSteps;
    for (int i = 0; i <= steps; ++i) {
        const image::Color color = interpolateRamp(data.points, static_cast<double>(i) / rampSteps);
        data.table.push_back(image::toLinear(color));
    }
    data_ = std::make_shared<const Data>(std::move(data));
}

image::Color ColorRamp::colorAt(double fraction) const {
    return interpolateRamp(points(), fraction);
}

glm::vec4 ColorRamp::at(double fraction) const {
    const std::vector<glm::vec4>& table = data_->table;
    if (table.size() == 1 || !(fraction > 0))
        return table.front();

    const auto position = static_cast<float>(std::min(fraction, 1.0) * rampSteps);
    const int below = std::min(static_cast<int>(position), rampSteps - 1);
    return table[below] +
           (table[below + 1] - table[below]) * (position - static_cast<float>(below));
}

void ColorRamp::multiply(std::span<const float> fractions, std::span<glm::vec4> colors) const {
    const glm::vec4* table = data_->table.data();
    if (isConstant()) {
        for (glm::vec4& color : colors)
            color *= table[0];
        return;
    }

    dynamics::withSimd([&] {
        for (std::size_t first = 0; first < colors.size(); first += dynamics::batchSize) {
            const std::size_t count = std::min(dynamics::batchSize, colors.size() - first);
            std::array<int, dynamics::batchSize> below;
            dynamics::FloatBatch share;
            for (std::size_t i = 0; i < count; ++i) {
                const float fraction = fractions[first + i];
                const float position =
                    (fraction > 0 ? (fraction < 1 ? fraction : 1) : 0) * rampSteps;
                below[i] = std::min(static_cast<int>(position), rampSteps - 1);
                share[i] = position - static_cast<float>(below[i]);
            }
            for (std::size_t i = 0; i < count; ++i) {
                const dynamics::Float4 low = dynamics::loadFloat4(table[below[i]]);
                const dynamics::Float4 high = dynamics::loadFloat4(table[below[i] + 1]);
                dynamics::storeFloat4(dynamics::loadFloat4(colors[first + i]) *
                                          (low + (high - low) * share[i]),
                                      colors[first + i]);
            }
        }
    });
}

} // namespace ember::curves
