#include "ai/confines.h"

#include <algorithm>

namespace ember {
namespace {

constexpr glm::dvec3 skywards(0, 1, 0);

} // namespace

Motion Confines::walk(const Motion& wanted, double drop) const {
    const glm::dvec3 deck = deckVelocityAt(wanted.position);
    const auto go = [&](const glm::dvec3& velocity) {
        const Motion free{wanted.position, velocity + deck};
        const Motion went = move(free);
        const double lost = glm::length(levelled(went.velocity - free.velocity));
        return lost > 1e-3 * glm::length(velocity) ? stepUp(free).value_or(went) : went;
    };

    Motion went = go(wanted.velocity);
    if (const auto way = wayIntoDanger(wanted.position, went.position)) {
        went = go(wanted.velocity - *way * std::max(0.0, 1.01 * glm::dot(wanted.velocity, *way)));
        if (wayIntoDanger(wanted.position, went.position))
            went = go(glm::dvec3(0));
    }
    return {settle(went.position, drop), levelled(went.velocity - deck)};
}

glm::dvec3 Confines::deckVelocityAt(const glm::dvec3& point) const {
    const std::optional<Meeting> ground = anyMoves_ ? groundUnder(point, 0) : std::nullopt;
    if (!ground || point.y - ground->touch.point.y > radius_ / 2)
        return glm::dvec3(0);
    return levelled(ground->obstacle->carry(point, 0, 1) - point) / stepSeconds_;
}

/// Lifts the sphere, moves it and puts it down. This succeeds only if it lands on the edge of a
/// step.
std::optional<Motion> Confines::stepUp(const Motion& wanted) const {
    const glm::dvec3 top = wanted.position + skywards * highestStep_;
    const std::optional<Meeting> ceiling = firstMet(wanted.position, top, 0, 0);
    const Motion over = move({ceiling ? ceiling->touch.point : top, wanted.velocity});
    const std::optional<Meeting> landing = groundUnder(over.position, stopShare_);
    if (!landing || landing->touch.point.y <= wanted.position.y + skinAt(wanted.position))
        return std::nullopt;

    const auto contactOf = [&](const Touch& touch) { return touch.point - touch.normal * radius_; };
    const std::optional<Meeting> support = groundUnder(wanted.position, 0);
    const double footing = support ? contactOf(support->touch).y : wanted.position.y - radius_;
    const glm::dvec3 edge = contactOf(landing->touch);

    // There is free space just above and beyond the edge of a step, but not on a steep slope.
    const glm::dvec3 onwards = directionOf(-levelled(landing->touch.normal), glm::dvec3(0));
    const auto air =
        landing->obstacle->offsetTo(edge + (onwards + skywards) * (radius_ / 10), radius_);
    if (edge.y > footing + highestStep_ || !air || !isGround(directionOf(*air, -skywards)))
        return std::nullopt;
    return Motion{landing->touch.point, over.velocity};
}

/// The horizontal direction in which a move enters a blocked zone or goes over a ledge, if it does.
std::optional<glm::dvec3> Confines::wayIntoDanger(const glm::dvec3& from,
                                                  const glm::dvec3& to) const {
    if (!navigates_)
        return std::nullopt;
    const glm::dvec3 way = directionOf(levelled(to - from), glm::dvec3(0));
    for (const Region& zone : barred_) {
        const glm::dvec3 toFeet = skywards * (0.9 * radius_);
        if (zone.contains(to - toFeet) && !zone.contains(from - toFeet))
            return directionOf(levelled(zone.nearestTo(from - toFeet) - from), way);
    }

    const std::optional<Meeting> ground = groundUnder(to, stopShare_);
    const glm::dvec3 downhill = ground ? levelled(ground->touch.normal) : glm::dvec3(0);
    if (glm::length(downhill) < 0.1 || glm::dot(downhill, way) <= 0)
        return std::nullopt;
    const double deepestSafe = highestStep_ + radius_ * 1.5;
    for (const glm::dvec3& outwards : {glm::normalize(downhill), way}) {
        const std::optional<Meeting> beyond = groundUnder(to + outwards * radius_, stopShare_);
        if (!beyond || ground->touch.point.y - beyond->touch.point.y > deepestSafe)
            return outwards;
    }
    return std::nullopt;
}

} // namespace ember
