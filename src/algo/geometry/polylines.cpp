#include "algo/geometry/polylines.h"

#include "algo/geometry/geometry.h"
#include "algo/geometry/rotation.h"
#include "core/portable_math.h"

namespace ember::geometry {

Polyline circlePolyline(const glm::dvec3& axis, double radius) {
    constexpr int sides = 64;
    const glm::dvec3 across = perpendicularTo(axis);
    const glm::dvec3 up = glm::cross(axis, across);
    Polyline circle;
    for (int i = 0; i <= sides; ++i) {
        const portable::SinCos angle = portable::sinCosTurns(static_cast<double>(i) / sides);
        circle.push_back((across * angle.cos + up * angle.sin) * radius);
    }
    return circle;
}

Polylines wireSphere(double radius) {
    return {circlePolyline({1, 0, 0}, radius), circlePolyline({0, 1, 0}, radius),
            circlePolyline({0, 0, 1}, radius)};
}

Polylines wireBox(const glm::dvec3& extent) {
    const auto corners = Bounds{-extent / 2.0, extent / 2.0}.corners();
    Polylines edges;
    for (unsigned corner = 0; corner < corners.size(); ++corner) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((corner & axis) == 0)
                edges.push_back({corners[corner], corners[corner | axis]});
        }
    }
    return edges;
}

Polylines wireCylinder(double radius, double height) {
    const glm::dvec3 up(0, height / 2, 0);
    Polylines lines;
    for (const double side : {-1.0, 1.0}) {
        appendPolylines(lines, {circlePolyline({0, 1, 0}, radius)}, up * side);
        appendPolylines(lines, {{-up, up}}, {side * radius, 0, 0});
        appendPolylines(lines, {{-up, up}}, {0, 0, side * radius});
    }
    return lines;
}

Polylines wireArrow(const glm::dvec3& tip) {
    const double length = glm::length(tip);
    if (length == 0)
        return {};

    const glm::dvec3 barb = perpendicularTo(tip / length) * (0.07 * length);
    const glm::dvec3 otherBarb = glm::cross(tip / length, barb);
    const glm::dvec3 neck = tip * 0.8;
    return {{glm::dvec3(0), tip},
            {neck + barb, tip, neck - barb},
            {neck + otherBarb, tip, neck - otherBarb}};
}

void appendPolylines(Polylines& lines, const Polylines& more, const glm::dvec3& offset) {
    for (const Polyline& line : more) {
        for (glm::dvec3& point : lines.emplace_back(line))
            point += offset;
    }
}

} // namespace ember::geometry
