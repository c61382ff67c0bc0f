#include "ai/agent_collider.h"

#include <algorithm>

namespace ember::ai {
namespace {

constexpr glm::dvec3 walkerUpAxis(0, 1, 0);

} // namespace

dynamics::KinematicState AgentCollider::walk(const dynamics::KinematicState& desired,
                                             double maxDrop) const {
    const glm::dvec3 platformVelocity = platformVelocityAt(desired.position);
    const auto tryMove = [&](const glm::dvec3& velocity) {
        const dynamics::KinematicState free{desired.position, velocity + platformVelocity};
        const dynamics::KinematicState moved = move(free);
        const double lost = glm::length(geometry::horizontalPart(moved.velocity - free.velocity));
        return lost > 1e-3 * glm::length(velocity) ? stepUp(free).value_or(moved) : moved;
    };

    dynamics::KinematicState moved = tryMove(desired.velocity);
    if (const auto direction = findHazardDirection(desired.position, moved.position)) {
        moved = tryMove(desired.velocity -
                        *direction * std::max(0.0, 1.01 * glm::dot(desired.velocity, *direction)));
        if (findHazardDirection(desired.position, moved.position))
            moved = tryMove(glm::dvec3(0));
    }
    return {snapToGround(moved.position, maxDrop),
            geometry::horizontalPart(moved.velocity - platformVelocity)};
}

glm::dvec3 AgentCollider::platformVelocityAt(const glm::dvec3& point) const {
    const std::optional<ObstacleHit> ground = anyMoves_ ? findGroundUnder(point, 0) : std::nullopt;
    if (!ground || point.y - ground->contact.point.y > radius_ / 2)
        return glm::dvec3(0);
    return geometry::horizontalPart(ground->obstacle->transportPoint(point, 0, 1) - point) /
           stepSeconds_;
}

/// Lifts the sphere, moves it and puts it down. This succeeds only if it lands on the edge of a
/// step.
std::optional<dynamics::KinematicState>
AgentCollider::stepUp(const dynamics::KinematicState& desired) const {
    const glm::dvec3 top = desired.position + walkerUpAxis * maxStepHeight_;
    const std::optional<ObstacleHit> ceiling = sweepFirstHit(desired.position, top, 0, 0);
    const dynamics::KinematicState raisedMove =
        move({ceiling ? ceiling->contact.point : top, desired.velocity});
    const std::optional<ObstacleHit> landing = findGroundUnder(raisedMove.position, stopFraction_);
    if (!landing ||
        landing->contact.point.y <= desired.position.y + collision::skinWidthAt(desired.position))
        return std::nullopt;

    const auto contactOf = [&](const collision::SurfaceContact& contact) {
        return contact.point - contact.normal * radius_;
    };
    const std::optional<ObstacleHit> support = findGroundUnder(desired.position, 0);
    const double groundHeight =
        support ? contactOf(support->contact).y : desired.position.y - radius_;
    const glm::dvec3 edge = contactOf(landing->contact);

    // There is free space just above and beyond the edge of a step, but not on a steep slope.
    const glm::dvec3 onwards =
        geometry::normalizeOr(-geometry::horizontalPart(landing->contact.normal), glm::dvec3(0));
    const auto clearance = landing->obstacle->offsetFromSurface(
        edge + (onwards + walkerUpAxis) * (radius_ / 10), radius_);
    if (edge.y > groundHeight + maxStepHeight_ || !clearance ||
        !isGround(geometry::normalizeOr(*clearance, -walkerUpAxis)))
        return std::nullopt;
    return dynamics::KinematicState{landing->contact.point, raisedMove.velocity};
}

/// The horizontal direction in which a move enters a blocked zone or goes over a ledge, if it does.
std::optional<glm::dvec3> AgentCollider::findHazardDirection(const glm::dvec3& from,
                                                             const glm::dvec3& to) const {
    if (!navigates_)
        return std::nullopt;
    const glm::dvec3 direction =
        geometry::normalizeOr(geometry::horizontalPart(to - from), glm::dvec3(0));
    for (const geometry::Region& zone : blockedZones_) {
        const glm::dvec3 toFeet = walkerUpAxis * (0.9 * radius_);
        if (zone.contains(to - toFeet) && !zone.contains(from - toFeet))
            return geometry::normalizeOr(
                geometry::horizontalPart(zone.closestPointTo(from - toFeet) - from), direction);
    }

    const std::optional<ObstacleHit> ground = findGroundUnder(to, stopFraction_);
    const glm::dvec3 downhill =
        ground ? geometry::horizontalPart(ground->contact.normal) : glm::dvec3(0);
    if (glm::length(downhill) < 0.1 || glm::dot(downhill, direction) <= 0)
        return std::nullopt;
    const double maxSafeDrop = maxStepHeight_ + radius_ * 1.5;
    for (const glm::dvec3& outwards : {glm::normalize(downhill), direction}) {
        const std::optional<ObstacleHit> beyond =
            findGroundUnder(to + outwards * radius_, stopFraction_);
        if (!beyond || ground->contact.point.y - beyond->contact.point.y > maxSafeDrop)
            return outwards;
    }
    return std::nullopt;
}

} // namespace ember::ai
