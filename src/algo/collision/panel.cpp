#include "algo/collision/panel.h"

#include "algo/geometry/rotation.h"

#include <algorithm>

namespace ember {
Panel::Panel(const glm::dvec3& centre, const glm::dvec3& across, const glm::dvec3& along)
    : centre_(centre), across_(across), along_(along),
      normal_(directionOf(glm::cross(along, across), glm::dvec3(0))),
      skin_(2e-5 + 4e-7 * glm::dot(glm::abs(normal_),
                                   glm::abs(centre) + glm::abs(across) + glm::abs(along))) {}

Panel Panel::towards(const Panel& other, double share) const {
    if (&other == this)
        return *this;
    return {centre_ + (other.centre_ - centre_) * share,
            across_ + (other.across_ - across_) * share, along_ + (other.along_ - along_) * share};
}

std::array<glm::dvec3, 2> Panel::gauges() const {
    const glm::dvec3 area = glm::cross(across_, along_);
    const glm::dvec3 inverse = area * (1 / glm::dot(area, area));
    return {glm::cross(along_, inverse), glm::cross(inverse, across_)};
}

glm::dvec2 Panel::coordinatesOf(const glm::dvec3& point) const {
    const auto [first, second] = gauges();
    return {glm::dot(point - centre_, first), glm::dot(point - centre_, second)};
}

double clearance(const Panel& panel, const glm::dvec3& point, bool front) {
    const double height = glm::dot(point - panel.centre(), panel.normal());
    return front ? height : -height - 2 * panel.skin();
}

std::optional<PanelHit> sweep(const Arc& arc, const Panel& begin, const Panel& end, double radius) {
    const double height = clearance(begin, arc[0], true);
    const bool front = height >= -begin.skin();

    // A sphere that starts closer than its radius keeps its initial distance.
    const double gap = std::clamp(clearance(begin, arc[0], front), 0.0, radius);
    const double share = firstClosing(clearance(begin, arc[0], front) - gap,
                                      clearance(begin.towards(end, 0.5), arc[1], front) - gap,
                                      clearance(end, arc[2], front) - gap);
    if (share > 1)
        return std::nullopt;

    const glm::dvec2 at = glm::abs(begin.towards(end, share).coordinatesOf(pointOn(arc, share)));
    constexpr double edge = 1 + 1e-9;
    return at.x <= edge && at.y <= edge ? std::optional(PanelHit{share, front}) : std::nullopt;
}

} // namespace ember
