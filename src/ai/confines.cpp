#include "ai/confines.h"

#include <algorithm>

namespace ember {
namespace {

/// An agent that hits more walls than this in one step stops at the last.
constexpr int mostSlides = 4;

/// The cosine of the steepest slope that can be walked up.
constexpr double steepestGround = 0.6;

/// The navigation mesh's step height, allowing for its cell rounding; without a mesh, most of the
/// agent's radius.
double highestStepFor(const Step& step, double radius) {
    if (step.surroundings.navigation.empty())
        return 0.8 * radius;
    const NavSettings& settings = step.surroundings.navigation[0].settings;
    return settings.step + settings.cell / 3;
}

} // namespace

std::unique_ptr<Obstacle> obstacleFor(const Step& step, const ObjectId& id, double radius) {
    Surroundings provided;
    if (const Object* object = step.document.follow(id))
        addInfluencesOf(step.document, *object, step.whole, provided);
    return provided.colliders.empty() ? nullptr
                                      : Obstacle::make(provided.colliders[0].shape, radius);
}

Confines::Confines(const Step& step, const Ball& ball)
    : walks_(ball.walks), navigates_(!step.surroundings.navigation.empty()), radius_(ball.radius),
      highestStep_(highestStepFor(step, ball.radius)),
      lowest_(anchorPose(step.document, step.object, step.whole.end).position().y + ball.radius),
      stepSeconds_(toSeconds(step.whole.length())),
      stopShare_(toSeconds(step.until - step.whole.begin) / stepSeconds_) {
    const auto add = [this](std::unique_ptr<Obstacle> obstacle) {
        if (!obstacle)
            return;
        const Bounds bounds = obstacle->bounds();
        barriers_.push_back({std::move(obstacle), bounds});
    };
    add(obstacleFor(step, ball.container, radius_));
    hasContainer_ = !barriers_.empty() && !barriers_[0].bounds.empty();
    for (const Collider& collider : step.surroundings.colliders) {
        if (ball.collides && collider.owner != ball.container)
            add(Obstacle::make(collider.shape, radius_));
        anyMoves_ = anyMoves_ || collider.shape.begin != collider.shape.end;
    }
    for (const Zone& zone : step.surroundings.zones) {
        if (zone.barred)
            barred_.push_back(zone.region);
    }
}

bool Confines::isFree(const glm::dvec3& point) const {
    return trespassed(point) == nullptr;
}

Motion Confines::slide(Motion motion) const {
    double now = 0;
    for (int walls = 0; walls < mostSlides; ++walls) {
        const glm::dvec3 end =
            motion.position + motion.velocity * ((stopShare_ - now) * stepSeconds_);
        const std::optional<Meeting> met = firstMet(motion.position, end, now, stopShare_);
        if (!met) {
            motion.position = end;
            break;
        }

        now = met->touch.share;
        motion.position = met->touch.point;
        glm::dvec3 normal = met->touch.normal;
        if (walks_ && !isGround(normal) && normal.y > 0)
            normal = directionOf(levelled(normal), normal);
        const glm::dvec3 carried = (met->obstacle->carry(motion.position, now, 1) -
                                    met->obstacle->carry(motion.position, now, 0)) /
                                   stepSeconds_;

        // Separate by the skin width, so as not to hit the same wall again at once. A slope lifts a
        // walking agent without slowing it.
        const double closing = std::max(0.0, glm::dot(carried - motion.velocity, normal));
        const glm::dvec3 way = isGround(normal) ? glm::dvec3(0, 1 / normal.y, 0) : normal;
        motion.velocity += way * (closing + skinAt(motion.position) / stepSeconds_);
    }
    motion.position = freed(motion.position);
    return motion;
}

glm::dvec3 Confines::settle(const glm::dvec3& point, double drop) const {
    const std::optional<Meeting> ground = groundUnder(point, stopShare_);
    const double rest = ground ? ground->touch.point.y : lowest_;
    return {point.x, std::clamp(rest, point.y - drop, point.y), point.z};
}

std::optional<Touch> Confines::wallAhead(const glm::dvec3& from, const glm::dvec3& to) const {
    const std::optional<Meeting> met = firstMet(from, to, 1, 1);
    if (!met || isGround(met->touch.normal))
        return std::nullopt;
    const double share = glm::distance(from, met->touch.point) / (glm::distance(from, to) + 1e-12);
    return Touch{std::min(share, 1.0), met->touch.point, met->touch.normal};
}

std::optional<glm::dvec3> Confines::offsetFromWall(const glm::dvec3& point, double reach) const {
    std::optional<glm::dvec3> shortest;
    for (const Barrier& barrier : barriers_) {
        const auto offset =
            barrier.obstacle->offsetTo(point, shortest ? glm::length(*shortest) : reach);
        if (offset && !isGround(directionOf(*offset, {0, 1, 0})))
            shortest = offset;
    }
    return shortest;
}

std::vector<Bounds> Confines::solids() const {
    std::vector<Bounds> all;
    for (const Barrier& barrier : barriers_) {
        if (!barrier.bounds.empty() && barrier.obstacle.get() != container())
            all.push_back(barrier.bounds);
    }
    return all;
}

std::optional<Confines::Meeting> Confines::firstMet(const glm::dvec3& from, const glm::dvec3& to,
                                                    double fromShare, double toShare) const {
    std::optional<Meeting> first;
    const auto orderOf = [&](const Touch& touch) {
        return std::pair(touch.share, glm::distance(from, touch.point));
    };
    for (const Barrier& barrier : barriers_) {
        if (!mayCross(barrier.bounds, from, to))
            continue;
        const std::optional<Touch> touch =
            barrier.obstacle->sweep({from, (from + to) / 2.0, to}, fromShare, toShare, false);
        if (touch && (!first || orderOf(*touch) < orderOf(first->touch)))
            first = {barrier.obstacle.get(), *touch};
    }
    return first;
}

std::optional<Confines::Meeting> Confines::groundUnder(const glm::dvec3& point,
                                                       double share) const {
    constexpr double deepestGround = 1000;
    return firstMet(point, point - glm::dvec3(0, deepestGround, 0), share, share);
}

const Obstacle* Confines::trespassed(const glm::dvec3& point) const {
    for (const Barrier& barrier : barriers_) {
        const Obstacle* obstacle = barrier.obstacle.get();
        const bool isInside = mayCross(barrier.bounds, point, point) &&
                              obstacle->holds(obstacle->carry(point, stopShare_, 1));
        if (isInside != (obstacle == container()))
            return obstacle;
    }
    return nullptr;
}

/// A wall that teleports onto an agent, or crushes it, leaves the agent on the wrong side. The
/// agent is pushed out through the nearest surface, or else to the nearest free point along an
/// axis.
glm::dvec3 Confines::freed(const glm::dvec3& point) const {
    const Obstacle* obstacle = trespassed(point);
    if (!obstacle)
        return point;

    const glm::dvec3 still = obstacle->carry(point, stopShare_, 1);
    if (const std::optional<glm::dvec3> depth = obstacle->offsetTo(still, largestNumber)) {
        const glm::dvec3 out = obstacle->carry(
            still - *depth - directionOf(*depth, glm::dvec3(0)) * radius_, 1, stopShare_);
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

bool Confines::isGround(const glm::dvec3& normal) const {
    return walks_ && normal.y >= steepestGround;
}

} // namespace ember
