#include "algo/curves/profile.h"

#include "algo/curves/tangents.h"

#include <algorithm>

namespace ember {
namespace {

constexpr int rampSteps = 256;

template <class Point>
std::vector<Point> inOrderOfPlace(std::vector<Point> points) {
    std::stable_sort(points.begin(), points.end(),
                     [](const Point& a, const Point& b) { return a.at < b.at; });
    return points;
}

/// The number of points at or before `fraction`.
template <class Point>
std::size_t pointsUpTo(const std::vector<Point>& points, double share) {
    std::size_t count = 0;
    while (count < points.size() && points[count].at <= share)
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

Color blendedAt(const std::vector<Ramp::Point>& points, double share) {
    const std::size_t passed = pointsUpTo(points, share);
    if (passed == 0 || passed == points.size())
        return (passed == 0 ? points.front() : points.back()).color;

    const Ramp::Point& from = points[passed - 1];
    const Ramp::Point& to = points[passed];
    if (share == from.at || from.color == to.color)
        return from.color;
    return fromOklab(
        glm::mix(toOklab(from.color), toOklab(to.color), (share - from.at) / (to.at - from.at)));
}

} // namespace

UnitCurve::UnitCurve(std::vector<Point> points) {
    Data data{inOrderOfPlace(std::move(points)), {}};
    for (std::size_t i = 0; i < data.points.size(); ++i)
        data.slopes.push_back(
            data.points[i].slopes.value_or(glm::dvec2(smoothSlope(data.points, i))));
    data_ = std::make_shared<const Data>(std::move(data));
}

double UnitCurve::curvedAt(double share) const {
    const std::vector<Point>& all = points();
    const std::size_t passed = pointsUpTo(all, share);
    if (passed == 0 || passed == all.size())
        return (passed == 0 ? all.front() : all.back()).value;

    const glm::dvec4 cubic = cubicAfter(passed - 1);
    const double u = (share - all[passed - 1].at) / (all[passed].at - all[passed - 1].at);
    return cubic[0] + u * (cubic[1] + u * (cubic[2] + u * cubic[3]));
}

double UnitCurve::integralTo(double share) const {
    const std::vector<Point>& all = points();
    double area = all.front().value * std::min(share, all.front().at) +
                  all.back().value * std::max(0.0, share - all.back().at);
    for (std::size_t i = 0; i + 1 < all.size() && all[i].at < share; ++i) {
        const double width = all[i + 1].at - all[i].at;
        const double u = share < all[i + 1].at ? (share - all[i].at) / width : 1;
        const glm::dvec4 cubic = cubicAfter(i) / glm::dvec4(1, 2, 3, 4);
        area += width * u * (cubic[0] + u * (cubic[1] + u * (cubic[2] + u * cubic[3])));
    }
    return area;
}

glm::dvec4 UnitCurve::cubicAfter(std::size_t index) const {
    const Point& from = points()[index];
    const Point& to = points()[index + 1];
    const double rise = to.value - from.value;
    const double leaving = slopesAt(index).y * (to.at - from.at);
    const double arriving = slopesAt(index + 1).x * (to.at - from.at);
    return {from.value, leaving, 3 * rise - 2 * leaving - arriving, leaving + arriving - 2 * rise};
}

Ramp::Ramp() : Ramp(std::vector<Point>(1)) {}

Ramp::Ramp(std::vector<Point> points) {
    Data data{inOrderOfPlace(std::move(points)), {}};
    const int steps = data.points.size() == 1 ? 0 : rampSteps;
    for (int i = 0; i <= steps; ++i) {
        const Color color = blendedAt(data.points, static_cast<double>(i) / rampSteps);
        data.table.push_back(toLinear(color));
    }
    data_ = std::make_shared<const Data>(std::move(data));
}

Color Ramp::colorAt(double share) const {
    return blendedAt(points(), share);
}

glm::vec4 Ramp::at(double share) const {
    const std::vector<glm::vec4>& table = data_->table;
    if (table.size() == 1 || !(share > 0))
        return table.front();

    const auto place = static_cast<float>(std::min(share, 1.0) * rampSteps);
    const int below = std::min(static_cast<int>(place), rampSteps - 1);
    return table[below] + (table[below + 1] - table[below]) * (place - static_cast<float>(below));
}

} // namespace ember
