#include "ai/agent_collider.h"

#include <algorithm>

namespace ember::ai {
namespace {

/// An agent that hits more walls than this in one step stops at the last.
constexpr int maxSlideIterations = 4;

/// The cosine of the steepest slope that can be walked up.
constexpr double minGroundCosine = 0.6;

/// The navigation mesh's step height, allowing for its cell rounding; without a mesh, most of the
/// agent's radius.
double maxStepHeightFor(const sim::Step& step, double radius) {
    if (step.influences.navMeshRequests.empty())
        return 0.8 * radius;
    const agents::NavMeshSettings& settings = step.influences.navMeshRequests[0].settings;
    return settings.maxStepHeight + settings.cellSize / 3;
}

} // namespace

std::unique_ptr<collision::Obstacle> makeObstacleFor(const sim::Step& step,
                                                     const model::ObjectId& id, double radius) {
    sim::Influences provided;
    if (const model::Object* object = step.document.findReferenced(id))
        sim::addInfluencesOf(step.document, *object, step.interval, provided);
    return provided.colliders.empty()
               ? nullptr
               : collision::Obstacle::make(provided.colliders[0].shape, radius);
}

AgentCollider::AgentCollider(const sim::Step& step, const Settings& settings)
    : walks_(settings.walks), navigates_(!step.influences.navMeshRequests.empty()),
      radius_(settings.radius), maxStepHeight_(maxStepHeightFor(step, settings.radius)),
      fallbackHeight_(sim::basePose(step.document, step.object, step.interval.end).position().y +
                      settings.radius),
      stepSeconds_(toSeconds(step.interval.length())),
      stopFraction_(toSeconds(step.until - step.interval.begin) / stepSeconds_) {
    const auto add = [this](std::unique_ptr<collision::Obstacle> obstacle) {
        if (!obstacle)
            return;
        const geometry::Bounds bounds = obstacle->bounds();
        barriers_.push_back({std::move(obstacle), bounds});
    };
    add(makeObstacleFor(step, settings.container, radius_));
    hasContainer_ = !barriers_.empty() && !barriers_[0].bounds.empty();
    for (const sim::Collider& collider : step.influences.colliders) {
        if (settings.collides && collider.owner != settings.container)
            add(collision::Obstacle::make(collider.shape, radius_));
        anyMoves_ = anyMoves_ || collider.shape.beginTransform != collider.shape.endTransform;
    }
    for (const sim::Zone& zone : step.influences.zones) {
        if (zone.isBlocked)
            blockedZones_.push_back(zone.region);
    }
}

bool AgentCollider::isFree(const glm::dvec3& point) const {
    return findPenetratedObstacle(point) == nullptr;
}

dynamics::KinematicState AgentCollider::slide(dynamics::KinematicState motion) const {
    double elapsedFraction = 0;
    for (int walls = 0; walls < maxSlideIterations; ++walls) {
        const glm::dvec3 end =
            motion.position + motion.velocity * ((stopFraction_ - elapsedFraction) * stepSeconds_);
        const std::optional<ObstacleHit> hit =
            sweepFirstHit(motion.position, end, elapsedFraction, stopFraction_);
        if (!hit) {
            motion.position = end;
            break;
        }

        elapsedFraction = hit->contact.fraction;
        motion.position = hit->contact.point;
        glm::dvec3 normal = hit->contact.normal;
        if (walks_ && !isGround(normal) && normal.y > 0)
            normal = geometry::normalizeOr(geometry::horizontalPart(normal), normal);
        const glm::dvec3 wallVelocity =
            (hit->obstacle->transportPoint(motion.position, elapsedFraction, 1) -
             hit->obstacle->transportPoint(motion.position, elapsedFraction, 0)) /
            stepSeconds_;

        // Separate by the skin width, so as not to hit the same wall again at once. A slope lifts a
        // walking agent without slowing it.
        const double closing = std::max(0.0, glm::dot(wallVelocity - motion.velocity, normal));
        const glm::dvec3 pushDirection = isGround(normal) ? glm::dvec3(0, 1 / normal.y, 0) : normal;
        motion.velocity +=
            pushDirection * (closing + collision::skinWidthAt(motion.position) / stepSeconds_);
    }
    motion.position = depenetrate(motion.position);
    return motion;
}

glm::dvec3 AgentCollider::snapToGround(const glm::dvec3& point, double maxDrop) const {
    const std::optional<ObstacleHit> ground = findGroundUnder(point, stopFraction_);
    const double restHeight = ground ? ground->contact.point.y : fallbackHeight_;
    return {point.x, std::clamp(restHeight, point.y - maxDrop, point.y), point.z};
}

std::optional<collision::SurfaceContact> AgentCollider::findWallAhead(const glm::dvec3& from,
                                                                      const glm::dvec3& to) const {
    const std::optional<ObstacleHit> hit = sweepFirstHit(from, to, 1, 1);
    if (!hit || isGround(hit->contact.normal))
        return std::nullopt;
    const double fraction =
        glm::distance(from, hit->contact.point) / (glm::distance(from, to) + 1e-12);
    return collision::SurfaceContact{std::min(fraction, 1.0), hit->contact.point,
                                     hit->contact.normal};
}

std::optional<glm::dvec3> AgentCollider::offsetFromWall(const glm::dvec3& point,
                                                        double maxDistance) const {
    std::optional<glm::dvec3> shortest;
    for (const Barrier& barrier : barriers_) {
        const auto offset = barrier.obstacle->offsetFromSurface(
            point, shortest ? glm::length(*shortest) : maxDistance);
        if (offset && !isGround(geometry::normalizeOr(*offset, {0, 1, 0})))
            shortest = offset;
    }
    return shortest;
}

std::vector<geometry::Bounds> AgentCollider::obstacleBounds() const {
    std::vector<geometry::Bounds> all;
    for (const Barrier& barrier : barriers_) {
        if (!barrier.bounds.empty() && barrier.obstacle.get() != container())
            all.push_back(barrier.bounds);
    }
    return all;
}

std::optional<AgentCollider::ObstacleHit> AgentCollider::sweepFirstHit(const glm::dvec3& from,
                                                                       const glm::dvec3& to,
                                                                       double fromFraction,
                                                                       double toFraction) const {
    std::optional<ObstacleHit> first;
    const auto orderOf = [&](const collision::SurfaceContact& contact) {
        return std::pair(contact.fraction, glm::distance(from, contact.point));
    };
    for (const Barrier& barrier : barriers_) {
        if (!collision::segmentMayHit(barrier.bounds, from, to))
            continue;
        const std::optional<collision::SurfaceContact> contact =
            barrier.obstacle->sweep({from, (from + to) / 2.0, to}, fromFraction, toFraction, false);
        if (contact && (!first || orderOf(*contact) < orderOf(first->contact)))
            first = {barrier.obstacle.get(), *contact};
    }
    return first;
}

std::optional<AgentCollider::ObstacleHit> AgentCollider::findGroundUnder(const glm::dvec3& point,
                                                                         double fraction) const {
    constexpr double maxGroundDistance = 1000;
    return sweepFirstHit(point, point - glm::dvec3(0, maxGroundDistance, 0), fraction, fraction);
}

const collision::Obstacle* AgentCollider::findPenetratedObstacle(const glm::dvec3& point) const {
    for (const Barrier& barrier : barriers_) {
        const collision::Obstacle* obstacle = barrier.obstacle.get();
        const bool isInside = collision::segmentMayHit(barrier.bounds, point, point) &&
                              obstacle->contains(obstacle->transportPoint(point, stopFraction_, 1));
        if (isInside != (obstacle == container()))
            return obstacle;
    }
    return nullptr;
}

/// A wall that teleports onto an agent, or crushes it, leaves the agent on the wrong side. The
/// agent is pushed out through the nearest surface, or else to the nearest free point along an
/// axis.
glm::dvec3 AgentCollider::depenetrate(const glm::dvec3& point) const {
    const collision::Obstacle* obstacle = findPenetratedObstacle(point);
    if (!obstacle)
        return point;

    const glm::dvec3 inEndFrame = obstacle->transportPoint(point, stopFraction_, 1);
    if (const std::optional<glm::dvec3> depth =
            obstacle->offsetFromSurface(inEndFrame, model::maxPropertyValue)) {
        const glm::dvec3 out = obstacle->transportPoint(
            inEndFrame - *depth - geometry::normalizeOr(*depth, glm::dvec3(0)) * radius_, 1,
            stopFraction_);
        if (isFree(out) && (!walks_ || out.y >= point.y - radius_))
            return out;
    }
    constexpr int doublings = 20;
    for (int i = 0; i < 6 * doublings; ++i) {
        glm::dvec3 out = point;
        out[i % 3] += std::ldexp(i % 6 < 3 ? radius_ : -radius_, i / 6);
        if (isFree(out))
            return out;
    }
    return point;
}

bool AgentCollider::isGround(const glm::dvec3& normal) const {
    return walks_ && normal.y >= minGroundCosine;
}

} // namespace ember::ai
