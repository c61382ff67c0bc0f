#include "algo/panel.h"

#include "algo/rotation.h"

#include <algorithm>

namespace ember {
namespace {

/// When a gap, sampled at the start, middle and end of a parabola, first closes.
std::optional<double> firstClosing(double start, double middle, double end) {
    constexpr double noise = 1e-11;
    const double curve = 2 * (start + end) - 4 * middle;
    const double slope = end - start - curve;
    const double gap = std::max(start, 0.0);
    const double discriminant = slope * slope - 4 * curve * gap;

    const bool endsThrough = gap + slope + curve < -noise;
    const bool dipsThrough = slope < 0 && -slope < 2 * curve && discriminant > 4 * curve * noise;
    if (!endsThrough && !dipsThrough)
        return std::nullopt;

    // Each form of the root is the one that does not cancel.
    const double root = std::sqrt(std::max(discriminant, 0.0));
    if (slope > 0)
        return std::min(1.0, -(slope + root) / (2 * curve));
    return gap == 0 ? 0 : std::min(1.0, 2 * gap / (root - slope));
}

Panel mix(const Panel& a, const Panel& b, double share) {
    return {a.centre + (b.centre - a.centre) * share, a.across + (b.across - a.across) * share,
            a.along + (b.along - a.along) * share};
}

} // namespace

glm::dvec3 Panel::normal() const {
    return directionOf(glm::cross(along, across), glm::dvec3(0));
}

double Panel::skin() const {
    const glm::dvec3 reach = glm::abs(centre) + glm::abs(across) + glm::abs(along);
    return 2e-5 + 4e-7 * glm::dot(glm::abs(normal()), reach);
}

glm::dvec2 Panel::coordinatesOf(const glm::dvec3& point) const {
    const glm::dvec3 area = glm::cross(across, along);
    const glm::dvec3 offset = point - centre;
    return glm::dvec2(glm::dot(glm::cross(offset, along), area),
                      glm::dot(glm::cross(across, offset), area)) /
           glm::dot(area, area);
}

glm::dvec3 pointOn(const Arc& arc, double share) {
    const glm::dvec3 curve = 2.0 * (arc[0] + arc[2]) - 4.0 * arc[1];
    return arc[0] + (arc[2] - arc[0] - curve + curve * share) * share;
}

double clearance(const Panel& panel, const glm::dvec3& point, bool front) {
    const double height = glm::dot(point - panel.centre, panel.normal());
    return front ? height : -height - 2 * panel.skin();
}

std::optional<PanelHit> sweep(const Arc& arc, const Panel& begin, const Panel& end, double radius) {
    const double height = clearance(begin, arc[0], true);
    const bool front = height >= -begin.skin();

    // A ball that starts too near keeps its distance.
    const double gap = std::clamp(clearance(begin, arc[0], front), 0.0, radius);
    const std::optional<double> share = firstClosing(
        clearance(begin, arc[0], front) - gap, clearance(mix(begin, end, 0.5), arc[1], front) - gap,
        clearance(end, arc[2], front) - gap);
    if (!share)
        return std::nullopt;

    const glm::dvec2 at = glm::abs(mix(begin, end, *share).coordinatesOf(pointOn(arc, *share)));
    constexpr double edge = 1 + 1e-9;
    return at.x <= edge && at.y <= edge ? std::optional(PanelHit{*share, front}) : std::nullopt;
}

} // namespace ember
