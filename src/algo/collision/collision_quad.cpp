#include "algo/collision/collision_quad.h"

#include "algo/geometry/rotation.h"

#include <algorithm>

namespace ember::collision {
CollisionQuad::CollisionQuad(const glm::dvec3& centre, const glm::dvec3& halfAxisU,
                             const glm::dvec3& halfAxisV)
    : centre_(centre), halfAxisU_(halfAxisU), halfAxisV_(halfAxisV),
      normal_(geometry::normalizeOr(glm::cross(halfAxisV, halfAxisU), glm::dvec3(0))),
      skinWidth_(2e-5 + 4e-7 * glm::dot(glm::abs(normal_), glm::abs(centre) + glm::abs(halfAxisU) +
                                                               glm::abs(halfAxisV))) {}

CollisionQuad CollisionQuad::interpolatedTo(const CollisionQuad& other, double fraction) const {
    if (&other == this)
        return *this;
    return {centre_ + (other.centre_ - centre_) * fraction,
            halfAxisU_ + (other.halfAxisU_ - halfAxisU_) * fraction,
            halfAxisV_ + (other.halfAxisV_ - halfAxisV_) * fraction};
}

std::array<glm::dvec3, 2> CollisionQuad::dualAxes() const {
    const glm::dvec3 area = glm::cross(halfAxisU_, halfAxisV_);
    const glm::dvec3 inverse = area * (1 / glm::dot(area, area));
    return {glm::cross(halfAxisV_, inverse), glm::cross(inverse, halfAxisU_)};
}

glm::dvec2 CollisionQuad::coordinatesOf(const glm::dvec3& point) const {
    const auto [first, second] = dualAxes();
    return {glm::dot(point - centre_, first), glm::dot(point - centre_, second)};
}

double clearance(const CollisionQuad& quad, const glm::dvec3& point, bool front) {
    const double height = glm::dot(point - quad.centre(), quad.normal());
    return front ? height : -height - 2 * quad.skinWidth();
}

std::optional<QuadHit> sweepSphere(const ParabolicArc& arc, const CollisionQuad& begin,
                                   const CollisionQuad& end, double radius) {
    const double height = clearance(begin, arc[0], true);
    const bool front = height >= -begin.skinWidth();

    // A sphere that starts closer than its radius keeps its initial distance.
    const double gap = std::clamp(clearance(begin, arc[0], front), 0.0, radius);
    const double fraction =
        timeOfImpact(clearance(begin, arc[0], front) - gap,
                     clearance(begin.interpolatedTo(end, 0.5), arc[1], front) - gap,
                     clearance(end, arc[2], front) - gap);
    if (fraction > 1)
        return std::nullopt;

    const glm::dvec2 at =
        glm::abs(begin.interpolatedTo(end, fraction).coordinatesOf(pointOnArc(arc, fraction)));
    constexpr double edge = 1 + 1e-9;
    return at.x <= edge && at.y <= edge ? std::optional(QuadHit{fraction, front}) : std::nullopt;
}

} // namespace ember::collision
