#include "kinds/flocks/state_steering.h"

#include "kinds/flocks/perching.h"

namespace ember::flocks {
namespace {

using MovementType = ai::StateMachine::Action::Type;

constexpr double patrolHalfWidth = 1;

/// How far a landing agent descends for each metre that it comes nearer.
constexpr double approachSlope = 0.3;

/// A movement with no goal leaves most of an agent's force to the flock's rules.
constexpr double cruiseWeight = 0.25;

} // namespace

StateSteering::StateSteering(const FlockStep& flockStep)
    : flockStep_(flockStep),
      wander_(makeSteeringFunction({SteeringBehaviour::Type::Wander}, flockStep, 0)) {
    for (const model::ObjectId& id : flockStep.machine->context().references.otherObjects) {
        if (SteeringFunction follower =
                makeSteeringFunction({.type = SteeringBehaviour::Type::FollowPath,
                                      .target = id,
                                      .distance = patrolHalfWidth},
                                     flockStep, 0))
            pathFollowers_.emplace(id, std::move(follower));
    }
}

bool StateSteering::keepsFlocking(const ai::StateMachine::Action& action) {
    return action.type < MovementType::Land;
}

void StateSteering::applyLimits(const ai::StateMachine::Action& action, Boid& self) {
    self.canStop = self.canStop || !keepsFlocking(action);
    self.climbsFreely = !keepsFlocking(action) && !self.isPlanar;
    if (action.type >= MovementType::Face)
        return;

    // A faster agent is stronger too, so that it can still turn.
    const double speed = action.moveSpeed * self.strength;
    self.maxAcceleration *= std::max(1.0, speed / std::max(self.maxSpeed, 1e-3));
    self.maxSpeed = std::max(speed, 1e-3);
}

glm::dvec3 StateSteering::steer(const Boid& self, ai::MoveTask& task) const {
    const ai::StateMachine::Action& action = task.action;
    const Perch& perch = self.activity->perch;
    switch (action.type) {
    case MovementType::WalkTo: {
        const std::optional<ai::Target> goal = targetOf(self, action);
        if (!goal)
            return glm::dvec3(0);
        task.hasArrived = goal->containsQuery || glm::distance(glm::dvec3(goal->position),
                                                               self.position) <= action.distance;
        return agents::arriveAt(self, {goal->position, goal->velocity},
                                action.distance + self.radius);
    }
    case MovementType::Patrol: {
        const auto follower = pathFollowers_.find(action.path);
        return follower == pathFollowers_.end() ? glm::dvec3(0) : follower->second(self);
    }
    case MovementType::Steer:
        return steerByTarget(self, action);
    case MovementType::Flock:
        return agents::matchVelocity(self, self.heading * self.maxSpeed) * cruiseWeight;
    case MovementType::Land: {
        // The agent aims above its place, so that it comes down onto it.
        if (perch.phase == Perch::Phase::Airborne)
            return wander_(self);
        const double reach = flareDistanceOf(action, self.radius);
        const double height =
            reach / 2 + approachSlope * glm::length(geometry::horizontalPart(perch.centre.position -
                                                                             self.position));
        return agents::arriveAt(
            self, {perch.centre.position + glm::dvec3(0, height, 0), perch.centre.velocity},
            2 * reach);
    }
    case MovementType::TakeOff:
        return agents::seekDirection(
            self, takeOffDirectionOf(*self.activity, self.position, self.heading));
    default:
        return agents::matchVelocity(self, glm::dvec3(0));
    }
}

glm::dvec3 StateSteering::steerByTarget(const Boid& self,
                                        const ai::StateMachine::Action& action) const {
    using enum ai::StateMachine::Action::Steering;
    const std::optional<ai::Target> target = targetOf(self, action);
    if (action.steering == Wander) {
        const bool hasHome = target && (!action.target.empty() || !action.tag.empty());
        const glm::dvec3 home =
            hasHome ? glm::dvec3(target->position) - self.position : glm::dvec3(0);
        return glm::length(home) > action.distance ? agents::seekDirection(self, home)
                                                   : wander_(self) * cruiseWeight;
    }
    if (!target)
        return glm::dvec3(0);
    const bool predicts = action.steering == Pursue || action.steering == Evade;
    const glm::dvec3 towards =
        agents::predictPosition(self, *target, predicts ? flockStep_.flock.lookAhead : 0) -
        self.position;
    return agents::seekDirection(
        self, action.steering == Seek || action.steering == Pursue ? towards : -towards);
}

std::optional<ai::Target> StateSteering::targetOf(const Boid& self,
                                                  const ai::StateMachine::Action& action) const {
    return ai::findActionTarget(action, self.activity->machine, self.position,
                                flockStep_.machine->context().targetLookup,
                                flockStep_.step.document);
}

} // namespace ember::flocks
