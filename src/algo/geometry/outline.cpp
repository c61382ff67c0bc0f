#include "algo/geometry/outline.h"

#include "algo/geometry/geometry.h"
#include "algo/geometry/rotation.h"
#include "core/portable_math.h"

namespace ember {

Polyline circleOutline(const glm::dvec3& axis, double radius) {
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

Outline sphereOutline(double radius) {
    return {circleOutline({1, 0, 0}, radius), circleOutline({0, 1, 0}, radius),
            circleOutline({0, 0, 1}, radius)};
}

Outline boxOutline(const glm::dvec3& extent) {
    const auto corners = Bounds{-extent / 2.0, extent / 2.0}.corners();
    Outline edges;
    for (unsigned corner = 0; corner < corners.size(); ++corner) {
        for (const unsigned axis : {1U, 2U, 4U}) {
            if ((corner & axis) == 0)
                edges.push_back({corners[corner], corners[corner | axis]});
        }
    }
    return edges;
}

Outline cylinderOutline(double radius, double height) {
    const glm::dvec3 up(0, height / 2, 0);
    Outline lines;
    for (const double side : {-1.0, 1.0}) {
        append(lines, {circleOutline({0, 1, 0}, radius)}, up * side);
        append(lines, {{-up, up}}, {side * radius, 0, 0});
        append(lines, {{-up, up}}, {0, 0, side * radius});
    }
    return lines;
}

Outline arrowOutline(const glm::dvec3& tip) {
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

void append(Outline& outline, const Outline& more, const glm::dvec3& shift) {
    for (const Polyline& line : more) {
        for (glm::dvec3& point : outline.emplace_back(line))
            point += shift;
    }
}

} // namespace ember
