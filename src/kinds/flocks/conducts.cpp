#include "kinds/flocks/conducts.h"

#include "algo/noise/noise.h"

#include "sim/source.h"

namespace ember {
namespace {

constexpr glm::dvec3 noUrge(0);

/// Steers by `react(self, target)`, for the nearest target within `range` that the agent knows of.
template <class React>
Urge aboutNearest(const Conduct& conduct, const Situation& situation, double reach, React react) {
    const Subjects subjects = objectsMeant(situation.step, conduct.target, conduct.tag);
    if (situation.flock.senses.isLimited()) {
        return [=](const Decider& self) {
            const std::optional<Target> target = nearestOf(*self.seen, subjects);
            const bool isNear =
                target && glm::distance(glm::dvec3(target->position), self.position) < reach;
            return isNear ? react(self, *target) : noUrge;
        };
    }
    return [=, targets =
                   Targets(situation.step, subjects, situation.crowd.size())](const Decider& self) {
        const std::optional<Target> target = targets.nearestTo(self.position, reach);
        return target ? react(self, *target) : noUrge;
    };
}

/// Seek and Pursue. The target's position is predicted up to `predictionSeconds` ahead.
Urge chasing(const Conduct& conduct, const Situation& situation, double foresight) {
    return aboutNearest(conduct, situation, largestNumber,
                        [=](const Decider& self, const Body& prey) {
                            return headAlong(self, foresee(self, prey, foresight) - self.position);
                        });
}

/// Flee and Evade. The force fades in over the outer third of the behaviour's distance.
Urge escaping(const Conduct& conduct, const Situation& situation, double foresight) {
    const double reach = conduct.distance;
    return aboutNearest(conduct, situation, reach, [=](const Decider& self, const Body& threat) {
        const glm::dvec3 now = self.position - glm::dvec3(threat.position);
        const glm::dvec3 later = self.position - foresee(self, threat, foresight);

        // Fleeing the predicted position must never steer the agent towards the threat.
        const glm::dvec3 towards = glm::normalize(-now);
        const glm::dvec3 away =
            later - towards * std::max(0.0, glm::dot(later, towards)) + 0.1 * now;
        return headAlong(self, away) * std::min(1.0, 3 * (1 - glm::length(now) / reach));
    });
}

Urge wandering(const Situation& situation) {
    const KeyedRandom traits = traitsOf(situation.step.document, situation.step.object);
    const Age age{toSeconds(situation.step.whole.begin) / (2 * situation.flock.lookAhead)};
    return [=](const Decider& self) {
        glm::dvec3 whim;
        for (int axis = 0; axis < 3; ++axis)
            whim[axis] =
                fractalNoise(age, combine(traits.bits(self.id, Trait::Whim), axis), 2, 0.5);
        const glm::dvec3 aside = whim - self.heading * glm::dot(whim, self.heading);
        return atMostOne(3.0 * aside + matchVelocity(self, self.heading * (0.7 * self.maxSpeed)));
    };
}

Urge avoidingObstacles(const Situation& situation) {
    return [&confines = situation.confines,
            seconds = situation.flock.lookAhead](const Decider& self) {
        const double reach = glm::length(self.velocity) * seconds + self.radius;
        const std::optional<Touch> wall =
            confines.wallAhead(self.position, self.position + self.heading * reach);
        if (wall)
            return veerOff(self, wall->normal, wall->share);

        // An agent that would narrowly miss a wall still keeps some clearance.
        const double room = 2 * self.radius + reach / 10;
        const std::optional<glm::dvec3> offset = confines.offsetFromWall(self.position, room);
        return offset ? directionOf(*offset, noUrge) * (1 - glm::length(*offset) / room) : noUrge;
    };
}

Urge avoidingAgents(const Conduct& conduct, const Situation& situation) {
    const bool heedsOwn = conduct.target.empty() && conduct.tag.empty();
    return [others = Targets(situation.step, heedsOwn ? situation.step.object.id : conduct.target,
                             conduct.tag),
            squaredReach = static_cast<float>(conduct.distance * conduct.distance),
            seconds = 2 * situation.flock.lookAhead](const Decider& self) {
        glm::dvec3 sum(0);
        others.forEachWithin(self.position, squaredReach, [&](const Body& other, float) {
            sum += sidestep(self, other, seconds);
        });
        return atMostOne(sum);
    };
}

Urge followingPath(const Conduct& conduct, const Situation& situation) {
    const Step& step = situation.step;
    const Object* path = step.document.follow(conduct.target);
    const SplineShape shape = path ? splineOf(*path, step.whole.begin) : SplineShape();
    if (shape.points.empty())
        return {};

    const Route route(step.document, *path, step.whole.begin);
    struct Station {
        glm::dvec3 place;
        glm::dvec3 along;
    };
    std::vector<Station> stations(std::clamp<std::size_t>(12 * shape.points.size(), 32, 256));
    const double spacing = route.length() / static_cast<double>(stations.size() - 1);
    for (std::size_t i = 0; i < stations.size(); ++i) {
        const auto point = route.at(spacing * static_cast<double>(i));
        stations[i] = {point.position, point.tangent()};
    }

    return [=, width = conduct.distance,
            seconds = situation.flock.lookAhead / 2](const Decider& self) {
        // Where the path crosses itself, the branch that goes the agent's way counts as nearer.
        const glm::dvec3 soon = self.position + self.velocity * seconds;
        const double loyalty =
            glm::length(self.velocity) > 0 ? width * width + spacing * spacing : 0;
        const auto costOf = [&](const Station& station) {
            return glm::dot(station.place - soon, station.place - soon) +
                   loyalty * std::clamp(0.8 - glm::dot(station.along, self.heading), 0.0, 0.5);
        };
        const auto nearest =
            std::min_element(stations.begin(), stations.end(),
                             [&](const auto& a, const auto& b) { return costOf(a) < costOf(b); });
        if (!shape.closed &&
            glm::distance(stations.back().place, soon) <= glm::distance(nearest->place, soon) &&
            stations.end() - nearest < std::ssize(stations) / 2)
            return arriveAt(self, {stations.back().place, noUrge}, width);

        // Near the centre line agents only move along the path, so that the flock stays spread out.
        const auto& [place, along] = *nearest;
        const glm::dvec3 back = squareTo(place - soon, along);
        return headAlong(self, along + back * (glm::length(back) / (width * width)));
    };
}

Urge followingWall(const Conduct& conduct, const Situation& situation) {
    return [&confines = situation.confines, gap = conduct.distance,
            seconds = situation.flock.lookAhead / 4](const Decider& self) {
        const auto offset =
            confines.offsetFromWall(self.position + self.velocity * seconds, 4 * gap);
        if (!offset)
            return noUrge;
        const glm::dvec3 normal = directionOf(*offset, {0, 1, 0});
        const glm::dvec3 along = directionOf(self.heading - normal * glm::dot(self.heading, normal),
                                             perpendicularTo(normal));
        return headAlong(self, along + normal * (2 * (1 - glm::length(*offset) / gap)));
    };
}

/// Keeps agents inside the target shape. It falls back to the container, then to the spawn box.
Urge stayingContained(const Conduct& conduct, const Situation& situation) {
    const Step& step = situation.step;
    const Flock& flock = situation.flock;
    const std::shared_ptr<const Obstacle> shape =
        obstacleFor(step, conduct.target.empty() ? flock.container : conduct.target, 0);
    const glm::dmat4 placing = worldPose(step.document, step.object, step.whole.begin).matrix;
    const std::optional<glm::dmat4> toBox = inverseOf(placing);
    const bool hasShape = shape && !shape->bounds().empty();
    if (!hasShape && !toBox)
        return {};

    const glm::dvec3 middle = hasShape ? shape->bounds().centre() : glm::dvec3(placing[3]);
    return [=, half = flock.extent / 2.0, seconds = flock.lookAhead,
            walks = flock.walks()](const Decider& self) {
        const glm::dvec3 soon = self.position + self.velocity * seconds;
        glm::dvec3 own = hasShape ? noUrge : transformPoint(*toBox, soon);
        own.y *= walks ? 0 : 1;
        const bool isInside =
            hasShape ? shape->holds(soon) : glm::all(glm::lessThanEqual(glm::abs(own), half));
        return isInside ? noUrge : headAlong(self, middle - self.position);
    };
}

/// Agents head in the direction in which the forces would push an object at rest.
Urge followingFlow(const Conduct& conduct, const Situation& situation) {
    const Step& step = situation.step;
    Surroundings forces = conduct.target.empty() ? step.surroundings : Surroundings();
    if (const Object* force = step.document.follow(conduct.target))
        addInfluencesOf(step.document, *force, step.whole, forces);

    std::vector<Motion> resting;
    resting.reserve(situation.crowd.size());
    for (const Body& body : situation.crowd)
        resting.push_back({body.position, noUrge});
    return [gravity = forces.gravity,
            pulls = pullsOn(forces.fields, resting, 1, traitsOf(step.document, step.object).key())](
               const Decider& self) {
        return headAlong(self, gravity + glm::dvec3(pulls[self.index].push));
    };
}

Urge followingLeader(const Conduct& conduct, const Situation& situation) {
    return aboutNearest(
        conduct, situation, largestNumber,
        [gap = conduct.distance](const Decider& self, const Body& leader) {
            const glm::dvec3 offset = self.position - glm::dvec3(leader.position);
            const glm::dvec3 ahead = directionOf(leader.velocity, -glm::normalize(offset));
            const double inFront = glm::dot(offset, ahead);
            const glm::dvec3 aside = offset - ahead * inFront;
            if (inFront > 0 && inFront < 2 * gap && glm::length(aside) < gap / 2)
                return headAlong(self, directionOf(aside, perpendicularTo(ahead)));
            return arriveAt(self, {glm::dvec3(leader.position) - ahead * gap, leader.velocity},
                            gap);
        });
}

/// Arrives midway between the target and the tagged object that is nearest to the target.
Urge interposing(const Conduct& conduct, const Situation& situation) {
    return [these = Targets(situation.step, conduct.target, {}),
            those = Targets(situation.step, {}, conduct.tag),
            slowing = conduct.distance](const Decider& self) {
        const std::optional<Target> one = these.nearestTo(self.position);
        const std::optional<Target> other = one ? those.nearestTo(one->position) : std::nullopt;
        if (!other)
            return noUrge;
        return arriveAt(
            self,
            {(one->position + other->position) / 2.0F, (one->velocity + other->velocity) / 2.0F},
            slowing);
    };
}

/// Hides behind the obstacle whose far side is nearest, or flees if there is no obstacle. Floors do
/// not count as cover for ground agents.
Urge hiding(const Conduct& conduct, const Situation& situation) {
    const auto hide = [solids = situation.confines.solids(), gap = conduct.distance,
                       walks = situation.flock.walks()](const Decider& self, const Body& threat) {
        std::optional<glm::dvec3> best;
        for (const Bounds& solid : solids) {
            if (walks && solid.high.y < self.position.y)
                continue;
            glm::dvec3 away = solid.centre() - glm::dvec3(threat.position);
            away = directionOf({away.x, walks ? 0 : away.y, away.z}, {1, 0, 0});
            const double depth = glm::dot(glm::abs(away), solid.high - solid.centre());
            const glm::dvec3 spot = solid.centre() + away * (depth + gap);
            if (!best || glm::distance(spot, self.position) < glm::distance(*best, self.position))
                best = spot;
        }
        return best ? arriveAt(self, {*best, noUrge}, gap)
                    : headAlong(self, self.position - glm::dvec3(threat.position));
    };
    return aboutNearest(conduct, situation, largestNumber, hide);
}

/// Each agent arrives at its own point on the target's surface or path.
Urge formingShape(const Conduct& conduct, const Situation& situation) {
    const Step& step = situation.step;
    const Object* target = step.document.follow(conduct.target);
    if (!target)
        return {};

    const bool isPath = !splineOf(*target, step.whole.begin).points.empty();
    if (!isPath && !capabilityOf<SurfaceProvider>(*target))
        return {};

    const Source source(step.document, {.mesh = target->id, .path = target->id},
                        isPath ? SourceForm::Path : SourceForm::Surface, glm::dmat4(1),
                        step.whole.begin);
    return [=, owner = traitsOf(step.document, step.object).key(),
            slowing = conduct.distance](const Decider& self) {
        return arriveAt(self, {source.spotOf(owner, self.id).position, noUrge}, slowing);
    };
}

/// Agents know where their goals are, whether or not they can see them.
Urge navigating(const Conduct& conduct, const Situation& situation, std::size_t place) {
    return [=, goals = Targets(situation.step, conduct.target, conduct.tag),
            navigator = std::make_shared<Navigator>(situation.step, conduct.route),
            slowing = conduct.distance](const Decider& self) {
        std::vector<Journey>& journeys = self.mind->journeys;
        journeys.resize(std::max(journeys.size(), place + 1));
        return navigator->lead(journeys[place], self, goals, slowing);
    };
}

} // namespace

Urge goalUrge(const Situation& situation) {
    return [goals = Targets(situation.step, situation.flock.goal, {})](const Decider& self) {
        const std::optional<Target> goal = goals.nearestTo(self.position);
        return goal ? headAlong(self, glm::dvec3(goal->position) - self.position) : noUrge;
    };
}

Urge urgeFor(const Conduct& conduct, const Situation& situation, std::size_t place) {
    const double foresight = situation.flock.lookAhead;
    switch (conduct.type) {
        using enum Conduct::Type;
    case Wander:
        return wandering(situation);
    case Seek:
        return chasing(conduct, situation, 0);
    case Flee:
        return escaping(conduct, situation, 0);
    case Pursue:
        return chasing(conduct, situation, foresight);
    case Evade:
        return escaping(conduct, situation, foresight);
    case Arrive:
        return aboutNearest(conduct, situation, largestNumber,
                            [slowing = conduct.distance](const Decider& self, const Body& goal) {
                                return arriveAt(self, {goal.position, goal.velocity}, slowing);
                            });
    case AvoidObstacles:
        return avoidingObstacles(situation);
    case AvoidAgents:
        return avoidingAgents(conduct, situation);
    case FollowPath:
        return followingPath(conduct, situation);
    case FollowWall:
        return followingWall(conduct, situation);
    case StayContained:
        return stayingContained(conduct, situation);
    case FollowFlow:
        return followingFlow(conduct, situation);
    case FollowLeader:
        return followingLeader(conduct, situation);
    case Interpose:
        return interposing(conduct, situation);
    case Hide:
        return hiding(conduct, situation);
    case FormShape:
        return formingShape(conduct, situation);
    case Navigate:
        return navigating(conduct, situation, place);
    }
    return {};
}

} // namespace ember
