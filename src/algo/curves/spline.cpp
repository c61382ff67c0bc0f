#include "algo/curves/spline.h"

#include "core/portable_math.h"

#include <algorithm>

namespace ember::curves {
namespace {

using BezierPoints = std::array<glm::dvec3, 4>;

/// Points are mirrored beyond the ends of an open curve, so that the curve ends on its endpoints.
glm::dvec3 controlPointPosition(const SplineShape& shape, std::ptrdiff_t index) {
    const auto& points = shape.points;
    const std::ptrdiff_t count = std::ssize(points);
    if (shape.closed || count == 1)
        return points[(index + count) % count].position;
    if (index < 0)
        return 2.0 * points[0].position - points[1].position;
    return index < count ? points[index].position
                         : 2.0 * points[count - 1].position - points[count - 2].position;
}

BezierPoints bezierSegment(const SplineShape& shape, std::ptrdiff_t index) {
    const auto at = [&](std::ptrdiff_t offset) {
        return controlPointPosition(shape, index + offset);
    };
    if (shape.type == SplineType::BSpline) {
        return {(at(-1) + 4.0 * at(0) + at(1)) / 6.0, (2.0 * at(0) + at(1)) / 3.0,
                (at(0) + 2.0 * at(1)) / 3.0, (at(0) + 4.0 * at(1) + at(2)) / 6.0};
    }
    return {at(0), at(0) + shape.resolvedPoint(index).out,
            at(1) + shape.resolvedPoint((index + 1) % shape.points.size()).in, at(1)};
}

glm::dvec3 bezierPoint(const BezierPoints& p, double u) {
    const double v = 1 - u;
    return p[0] * (v * v * v) + p[1] * (3 * v * v * u) + p[2] * (3 * v * u * u) +
           p[3] * (u * u * u);
}

glm::dvec3 bezierDerivative(const BezierPoints& p, double u) {
    const double v = 1 - u;
    return 3.0 * ((p[1] - p[0]) * (v * v) + (p[2] - p[1]) * (2 * v * u) + (p[3] - p[2]) * (u * u));
}

/// Arc length by three-point Gauss-Legendre quadrature, which is ample between adjacent nodes.
double bezierLength(const BezierPoints& p, double from, double to) {
    const double half = (to - from) / 2;
    const auto speed = [&](double offset) {
        return glm::length(bezierDerivative(p, from + half * (1 + offset)));
    };
    return half * (8 * speed(0) + 5 * (speed(-std::sqrt(0.6)) + speed(std::sqrt(0.6)))) / 9;
}

glm::dvec3 reflectInPlane(const glm::dvec3& vector, const glm::dvec3& normal) {
    const double squared = glm::dot(normal, normal);
    return squared < 1e-20 ? vector : vector - normal * (2 * glm::dot(normal, vector) / squared);
}

} // namespace

SplinePoint SplineShape::resolvedPoint(std::size_t index) const {
    const SplinePoint& point = points[index];
    if (type == SplineType::Bezier && (point.in != glm::dvec3(0) || point.out != glm::dvec3(0)))
        return point;
    const auto at = static_cast<std::ptrdiff_t>(index);
    const glm::dvec3 out =
        (controlPointPosition(*this, at + 1) - controlPointPosition(*this, at - 1)) / 6.0;
    return {point.position, -out, out};
}

Spline::Spline(const SplineShape& shape) : closed_(shape.closed) {
    const std::ptrdiff_t count = std::ssize(shape.points);
    for (std::ptrdiff_t i = 0; count > 1 && i < (closed_ ? count : count - 1); ++i)
        segments_.push_back(bezierSegment(shape, i));
    if (segments_.empty())
        segments_.emplace_back().fill(count == 1 ? shape.points[0].position : glm::dvec3(0));

    const Segment& first = segments_[0];
    const glm::dvec3 tangent =
        geometry::normalizeOr(bezierDerivative(first, 0),
                              geometry::normalizeOr(bezierDerivative(first, 1e-4), {0, 0, -1}));
    nodes_.push_back(
        {0, first[0], tangent, lookRotation(tangent, {0, 1, 0}) * glm::dvec3(0, 1, 0)});
    for (const Segment& segment : segments_) {
        for (int i = 0; i < subdivisionsPerSegment; ++i) {
            const double from = static_cast<double>(i) / subdivisionsPerSegment;
            const double to = static_cast<double>(i + 1) / subdivisionsPerSegment;
            nodes_.push_back(transportFrame(nodes_.back(), segment, to,
                                            length() + bezierLength(segment, from, to)));
        }
    }

    if (closed_) {
        const ArcLengthNode& end = nodes_.back();
        twist_ = portable::atan2(glm::dot(glm::cross(end.up, nodes_[0].up), end.tangent),
                                 glm::dot(end.up, nodes_[0].up));
    }
}

Spline::ArcLengthNode Spline::transportFrame(const ArcLengthNode& from, const Segment& segment,
                                             double u, double distance) {
    ArcLengthNode to{distance, bezierPoint(segment, u),
                     geometry::normalizeOr(bezierDerivative(segment, u), from.tangent), from.up};

    // The double reflection method of Wang, Jüttler, Zheng and Liu.
    const glm::dvec3 chord = to.position - from.position;
    if (glm::dot(chord, chord) > 1e-16)
        to.up = reflectInPlane(reflectInPlane(from.up, chord),
                               to.tangent - reflectInPlane(from.tangent, chord));
    return to;
}

Spline::Sample Spline::at(double distance) const {
    if (closed_ && length() > 0)
        distance -= length() * std::floor(distance / length());
    distance = std::clamp(distance, 0.0, length());

    const auto next = std::upper_bound(
        nodes_.begin() + 1, nodes_.end() - 1, distance,
        [](double wanted, const ArcLengthNode& node) { return wanted < node.distance; });
    const ArcLengthNode& from = *std::prev(next);
    const std::ptrdiff_t index = next - nodes_.begin() - 1;
    const Segment& segment = segments_[index / subdivisionsPerSegment];
    const double start =
        static_cast<double>(index % subdivisionsPerSegment) / subdivisionsPerSegment;
    const double end = start + 1.0 / subdivisionsPerSegment;

    // Newton's method on the length, from a straight-line guess.
    const double wanted = distance - from.distance;
    double u =
        wanted > 0 ? start + (end - start) * wanted / (next->distance - from.distance) : start;
    for (int iteration = 0; iteration < 4; ++iteration) {
        const double speed = glm::length(bezierDerivative(segment, u));
        u = speed > 1e-12
                ? std::clamp(u - (bezierLength(segment, start, u) - wanted) / speed, start, end)
                : u;
    }

    const ArcLengthNode here = transportFrame(from, segment, u, distance);
    const double untwist = length() > 0 ? twist_ * distance / length() : 0;
    return {here.position, geometry::fromRotationVector(here.tangent * untwist) *
                               lookRotation(here.tangent, here.up)};
}

geometry::Polyline Spline::toPolyline() const {
    geometry::Polyline line;
    for (const ArcLengthNode& node : nodes_)
        line.push_back(node.position);
    return line;
}

glm::dquat lookRotation(const glm::dvec3& forward, const glm::dvec3& up) {
    const glm::dvec3 right =
        geometry::normalizeOr(glm::cross(forward, up), geometry::perpendicularTo(forward));
    return glm::quat_cast(glm::dmat3(right, glm::cross(right, forward), -forward));
}

} // namespace ember::curves
