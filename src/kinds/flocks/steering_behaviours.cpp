#include "kinds/flocks/steering_behaviours.h"

#include "algo/noise/noise.h"

#include "sim/point_source.h"

namespace ember::flocks {
namespace {

constexpr glm::dvec3 noSteering(0);

/// Steers by `react(self, target)`, for the nearest target within `range` that the agent knows of.
template <class React>
SteeringFunction steerByNearestTarget(const SteeringBehaviour& behaviour,
                                      const FlockStep& flockStep, double range, React react) {
    const ai::TargetObjects subjects =
        ai::findTargetObjects(flockStep.step, behaviour.target, behaviour.tag);
    if (flockStep.flock.senses.isLimited()) {
        return [=](const Boid& self) {
            const std::optional<ai::Target> target = ai::nearestPerceptOf(*self.seen, subjects);
            const bool isNear =
                target && glm::distance(glm::dvec3(target->position), self.position) < range;
            return isNear ? react(self, *target) : noSteering;
        };
    }
    return [=, targets = ai::TargetSet(flockStep.step, subjects, flockStep.crowd.size())](
               const Boid& self) {
        const std::optional<ai::Target> target = targets.nearestTo(self.position, range);
        return target ? react(self, *target) : noSteering;
    };
}

/// Seek and Pursue. The target's position is predicted up to `predictionSeconds` ahead.
SteeringFunction steerToPursue(const SteeringBehaviour& behaviour, const FlockStep& flockStep,
                               double predictionSeconds) {
    return steerByNearestTarget(
        behaviour, flockStep, model::maxPropertyValue,
        [=](const Boid& self, const agents::AgentState& prey) {
            return agents::seekDirection(
                self, agents::predictPosition(self, prey, predictionSeconds) - self.position);
        });
}

/// Flee and Evade. The force fades in over the outer third of the behaviour's distance.
SteeringFunction steerToEvade(const SteeringBehaviour& behaviour, const FlockStep& flockStep,
                              double predictionSeconds) {
    const double range = behaviour.distance;
    return steerByNearestTarget(
        behaviour, flockStep, range, [=](const Boid& self, const agents::AgentState& threat) {
            const glm::dvec3 now = self.position - glm::dvec3(threat.position);
            const glm::dvec3 later =
                self.position - agents::predictPosition(self, threat, predictionSeconds);

            // Fleeing the predicted position must never steer the agent towards the threat.
            const glm::dvec3 towards = glm::normalize(-now);
            const glm::dvec3 away =
                later - towards * std::max(0.0, glm::dot(later, towards)) + 0.1 * now;
            return agents::seekDirection(self, away) *
                   std::min(1.0, 3 * (1 - glm::length(now) / range));
        });
}

SteeringFunction steerToWander(const FlockStep& flockStep) {
    const KeyedRandom random = agentRandomOf(flockStep.step.document, flockStep.step.object);
    const CyclePhase age{toSeconds(flockStep.step.interval.begin) /
                         (2 * flockStep.flock.lookAhead)};
    return [=](const Boid& self) {
        glm::dvec3 jitter;
        for (int axis = 0; axis < 3; ++axis)
            jitter[axis] = noise::fractalNoise(
                age, hashCombine(random.bits(self.id, RandomChannel::Jitter), axis), 2, 0.5);
        const glm::dvec3 lateral = jitter - self.heading * glm::dot(jitter, self.heading);
        return agents::clampToUnitLength(
            3.0 * lateral + agents::matchVelocity(self, self.heading * (0.7 * self.maxSpeed)));
    };
}

SteeringFunction steerToAvoidObstacles(const FlockStep& flockStep) {
    return [&collider = flockStep.collider, seconds = flockStep.flock.lookAhead](const Boid& self) {
        const double range = glm::length(self.velocity) * seconds + self.radius;
        const std::optional<collision::SurfaceContact> wall =
            collider.findWallAhead(self.position, self.position + self.heading * range);
        if (wall)
            return agents::avoidSurface(self, wall->normal, wall->fraction);

        // An agent that would narrowly miss a wall still keeps some clearance.
        const double clearance = 2 * self.radius + range / 10;
        const std::optional<glm::dvec3> offset = collider.offsetFromWall(self.position, clearance);
        return offset ? geometry::normalizeOr(*offset, noSteering) *
                            (1 - glm::length(*offset) / clearance)
                      : noSteering;
    };
}

SteeringFunction steerToAvoidAgents(const SteeringBehaviour& behaviour,
                                    const FlockStep& flockStep) {
    const bool avoidsOwnFlock = behaviour.target.empty() && behaviour.tag.empty();
    return [others = ai::TargetSet(flockStep.step,
                                   avoidsOwnFlock ? flockStep.step.object.id : behaviour.target,
                                   behaviour.tag),
            squaredRange = static_cast<float>(behaviour.distance * behaviour.distance),
            seconds = 2 * flockStep.flock.lookAhead](const Boid& self) {
        glm::dvec3 sum(0);
        others.forEachWithin(self.position, squaredRange,
                             [&](const agents::AgentState& other, float) {
                                 sum += agents::avoidAgent(self, other, seconds);
                             });
        return agents::clampToUnitLength(sum);
    };
}

SteeringFunction steerToFollowPath(const SteeringBehaviour& behaviour, const FlockStep& flockStep) {
    const sim::Step& step = flockStep.step;
    const model::Object* path = step.document.findReferenced(behaviour.target);
    const curves::SplineShape shape =
        path ? sim::splineOf(*path, step.interval.begin) : curves::SplineShape();
    if (!path || shape.points.empty())
        return {};

    const sim::WorldPath route(step.document, *path, step.interval.begin);
    struct PathSample {
        glm::dvec3 position;
        glm::dvec3 tangent;
    };
    std::vector<PathSample> samples(std::clamp<std::size_t>(12 * shape.points.size(), 32, 256));
    const double spacing = route.length() / static_cast<double>(samples.size() - 1);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const auto point = route.at(spacing * static_cast<double>(i));
        samples[i] = {point.position, point.tangent()};
    }

    return [=, width = behaviour.distance,
            seconds = flockStep.flock.lookAhead / 2](const Boid& self) {
        // Where the path crosses itself, the branch that goes the agent's way counts as nearer.
        const glm::dvec3 predicted = self.position + self.velocity * seconds;
        const double headingPenalty =
            glm::length(self.velocity) > 0 ? width * width + spacing * spacing : 0;
        const auto costOf = [&](const PathSample& sample) {
            return glm::dot(sample.position - predicted, sample.position - predicted) +
                   headingPenalty *
                       std::clamp(0.8 - glm::dot(sample.tangent, self.heading), 0.0, 0.5);
        };
        const auto nearest =
            std::min_element(samples.begin(), samples.end(),
                             [&](const auto& a, const auto& b) { return costOf(a) < costOf(b); });
        if (!shape.closed &&
            glm::distance(samples.back().position, predicted) <=
                glm::distance(nearest->position, predicted) &&
            samples.end() - nearest < std::ssize(samples) / 2)
            return agents::arriveAt(self, {samples.back().position, noSteering}, width);

        // Near the centre line agents only move along the path, so that the flock stays spread out.
        const auto& [place, along] = *nearest;
        const glm::dvec3 back = geometry::projectOnPlane(place - predicted, along);
        return agents::seekDirection(self, along + back * (glm::length(back) / (width * width)));
    };
}

SteeringFunction steerToFollowWall(const SteeringBehaviour& behaviour, const FlockStep& flockStep) {
    return [&collider = flockStep.collider, gap = behaviour.distance,
            seconds = flockStep.flock.lookAhead / 4](const Boid& self) {
        const auto offset =
            collider.offsetFromWall(self.position + self.velocity * seconds, 4 * gap);
        if (!offset)
            return noSteering;
        const glm::dvec3 normal = geometry::normalizeOr(*offset, {0, 1, 0});
        const glm::dvec3 along =
            geometry::normalizeOr(self.heading - normal * glm::dot(self.heading, normal),
                                  geometry::perpendicularTo(normal));
        return agents::seekDirection(self, along + normal * (2 * (1 - glm::length(*offset) / gap)));
    };
}

/// Keeps agents inside the target shape. It falls back to the container, then to the spawn box.
SteeringFunction steerToStayContained(const SteeringBehaviour& behaviour,
                                      const FlockStep& flockStep) {
    const sim::Step& step = flockStep.step;
    const Flock& flock = flockStep.flock;
    const std::shared_ptr<const collision::Obstacle> shape =
        ai::makeObstacleFor(step, behaviour.target.empty() ? flock.container : behaviour.target, 0);
    const glm::dmat4 transform =
        sim::worldPose(step.document, step.object, step.interval.begin).matrix;
    const std::optional<glm::dmat4> toBox = geometry::tryInverse(transform);
    const bool hasShape = shape && !shape->bounds().empty();
    if (!hasShape && !toBox)
        return {};

    const glm::dvec3 centre = hasShape ? shape->bounds().centre() : glm::dvec3(transform[3]);
    return [=, half = flock.spawnExtent / 2.0, seconds = flock.lookAhead,
            walks = flock.walks()](const Boid& self) {
        const glm::dvec3 predicted = self.position + self.velocity * seconds;
        glm::dvec3 local = hasShape ? noSteering : geometry::transformPoint(*toBox, predicted);
        local.y *= walks ? 0 : 1;
        const bool isInside = hasShape ? shape->contains(predicted)
                                       : glm::all(glm::lessThanEqual(glm::abs(local), half));
        return isInside ? noSteering : agents::seekDirection(self, centre - self.position);
    };
}

/// Agents head in the direction in which the forces would push an object at rest.
SteeringFunction steerToFollowFlow(const SteeringBehaviour& behaviour, const FlockStep& flockStep) {
    const sim::Step& step = flockStep.step;
    sim::Influences forces = behaviour.target.empty() ? step.influences : sim::Influences();
    if (const model::Object* force = step.document.findReferenced(behaviour.target))
        sim::addInfluencesOf(step.document, *force, step.interval, forces);

    std::vector<dynamics::KinematicState> resting;
    resting.reserve(flockStep.crowd.size());
    for (const agents::AgentState& body : flockStep.crowd)
        resting.push_back({body.position, noSteering});
    return [gravity = forces.gravity,
            fieldForces = sim::sampleForceFields(forces.fields, resting, 1,
                                                 agentRandomOf(step.document, step.object).key())](
               const Boid& self) {
        return agents::seekDirection(self,
                                     gravity + glm::dvec3(fieldForces[self.index].acceleration));
    };
}

SteeringFunction steerToFollowLeader(const SteeringBehaviour& behaviour,
                                     const FlockStep& flockStep) {
    return steerByNearestTarget(
        behaviour, flockStep, model::maxPropertyValue,
        [gap = behaviour.distance](const Boid& self, const agents::AgentState& leader) {
            const glm::dvec3 offset = self.position - glm::dvec3(leader.position);
            const glm::dvec3 ahead =
                geometry::normalizeOr(leader.velocity, -glm::normalize(offset));
            const double inFront = glm::dot(offset, ahead);
            const glm::dvec3 lateral = offset - ahead * inFront;
            if (inFront > 0 && inFront < 2 * gap && glm::length(lateral) < gap / 2)
                return agents::seekDirection(
                    self, geometry::normalizeOr(lateral, geometry::perpendicularTo(ahead)));
            return agents::arriveAt(
                self, {glm::dvec3(leader.position) - ahead * gap, leader.velocity}, gap);
        });
}

/// Arrives midway between the target and the tagged object that is nearest to the target.
SteeringFunction steerToInterpose(const SteeringBehaviour& behaviour, const FlockStep& flockStep) {
    return [targets = ai::TargetSet(flockStep.step, behaviour.target, {}),
            tagged = ai::TargetSet(flockStep.step, {}, behaviour.tag),
            slowingRadius = behaviour.distance](const Boid& self) {
        const std::optional<ai::Target> one = targets.nearestTo(self.position);
        const std::optional<ai::Target> other =
            one ? tagged.nearestTo(one->position) : std::nullopt;
        if (!other)
            return noSteering;
        return agents::arriveAt(
            self,
            {(one->position + other->position) / 2.0F, (one->velocity + other->velocity) / 2.0F},
            slowingRadius);
    };
}

/// Hides behind the obstacle whose far side is nearest, or flees if there is no obstacle. Floors do
/// not count as cover for ground agents.
SteeringFunction steerToHide(const SteeringBehaviour& behaviour, const FlockStep& flockStep) {
    const auto hide = [obstacles = flockStep.collider.obstacleBounds(), gap = behaviour.distance,
                       walks = flockStep.flock.walks()](const Boid& self,
                                                        const agents::AgentState& threat) {
        std::optional<glm::dvec3> best;
        for (const geometry::Bounds& obstacle : obstacles) {
            if (walks && obstacle.max.y < self.position.y)
                continue;
            glm::dvec3 away = obstacle.centre() - glm::dvec3(threat.position);
            away = geometry::normalizeOr({away.x, walks ? 0 : away.y, away.z}, {1, 0, 0});
            const double depth = glm::dot(glm::abs(away), obstacle.max - obstacle.centre());
            const glm::dvec3 spot = obstacle.centre() + away * (depth + gap);
            if (!best || glm::distance(spot, self.position) < glm::distance(*best, self.position))
                best = spot;
        }
        return best ? agents::arriveAt(self, {*best, noSteering}, gap)
                    : agents::seekDirection(self, self.position - glm::dvec3(threat.position));
    };
    return steerByNearestTarget(behaviour, flockStep, model::maxPropertyValue, hide);
}

/// Each agent arrives at its own point on the target's surface or path.
SteeringFunction steerToFormShape(const SteeringBehaviour& behaviour, const FlockStep& flockStep) {
    const sim::Step& step = flockStep.step;
    const model::Object* target = step.document.findReferenced(behaviour.target);
    if (!target)
        return {};

    const bool isPath = !sim::splineOf(*target, step.interval.begin).points.empty();
    if (!isPath && !sim::capabilityOf<sim::SurfaceProvider>(*target))
        return {};

    const sim::PointSource source(step.document, {.mesh = target->id, .path = target->id},
                                  isPath ? sim::PointSourceType::Path
                                         : sim::PointSourceType::Surface,
                                  glm::dmat4(1), step.interval.begin);
    return [=, owner = agentRandomOf(step.document, step.object).key(),
            slowingRadius = behaviour.distance](const Boid& self) {
        return agents::arriveAt(self, {source.samplePoint(owner, self.id).position, noSteering},
                                slowingRadius);
    };
}

/// Agents know where their goals are, whether or not they can see them.
SteeringFunction steerToNavigate(const SteeringBehaviour& behaviour, const FlockStep& flockStep,
                                 std::size_t stackIndex) {
    return [=, goals = ai::TargetSet(flockStep.step, behaviour.target, behaviour.tag),
            navigator = std::make_shared<ai::Navigator>(flockStep.step, behaviour.route),
            slowingRadius = behaviour.distance](const Boid& self) {
        std::vector<ai::PathProgress>& paths = self.memory->paths;
        paths.resize(std::max(paths.size(), stackIndex + 1));
        return navigator->steerToGoal(paths[stackIndex], self, goals, slowingRadius);
    };
}

} // namespace

SteeringFunction steerToGoal(const FlockStep& flockStep) {
    return [goals = ai::TargetSet(flockStep.step, flockStep.flock.goal, {})](const Boid& self) {
        const std::optional<ai::Target> goal = goals.nearestTo(self.position);
        return goal ? agents::seekDirection(self, glm::dvec3(goal->position) - self.position)
                    : noSteering;
    };
}

SteeringFunction makeSteeringFunction(const SteeringBehaviour& behaviour,
                                      const FlockStep& flockStep, std::size_t stackIndex) {
    const double predictionSeconds = flockStep.flock.lookAhead;
    switch (behaviour.type) {
        using enum SteeringBehaviour::Type;
    case Wander:
        return steerToWander(flockStep);
    case Seek:
        return steerToPursue(behaviour, flockStep, 0);
    case Flee:
        return steerToEvade(behaviour, flockStep, 0);
    case Pursue:
        return steerToPursue(behaviour, flockStep, predictionSeconds);
    case Evade:
        return steerToEvade(behaviour, flockStep, predictionSeconds);
    case Arrive:
        return steerByNearestTarget(
            behaviour, flockStep, model::maxPropertyValue,
            [slowingRadius = behaviour.distance](const Boid& self, const agents::AgentState& goal) {
                return agents::arriveAt(self, {goal.position, goal.velocity}, slowingRadius);
            });
    case AvoidObstacles:
        return steerToAvoidObstacles(flockStep);
    case AvoidAgents:
        return steerToAvoidAgents(behaviour, flockStep);
    case FollowPath:
        return steerToFollowPath(behaviour, flockStep);
    case FollowWall:
        return steerToFollowWall(behaviour, flockStep);
    case StayContained:
        return steerToStayContained(behaviour, flockStep);
    case FollowFlow:
        return steerToFollowFlow(behaviour, flockStep);
    case FollowLeader:
        return steerToFollowLeader(behaviour, flockStep);
    case Interpose:
        return steerToInterpose(behaviour, flockStep);
    case Hide:
        return steerToHide(behaviour, flockStep);
    case FormShape:
        return steerToFormShape(behaviour, flockStep);
    case Navigate:
        return steerToNavigate(behaviour, flockStep, stackIndex);
    }
    return {};
}

} // namespace ember::flocks
