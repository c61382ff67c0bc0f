#include "kinds/characters/locomotion_controller.h"

#include "algo/noise/noise.h"
#include "core/portable_math.h"
#include "sim/constraints.h"

#include <algorithm>

namespace ember::characters {
namespace {

constexpr double actorDropSpeed = 5;
constexpr double actorLookAheadSeconds = 1;
constexpr double actorSeparationRate = 5;

/// In actor radii: how far an actor presses into another before it stops.
constexpr double maxActorOverlap = 0.3;

/// In actor radii: how far ahead on its path a patrolling actor aims, and the distance from the
/// path beyond which it uses pathfinding to return.
constexpr double patrolLeadRadii = 2;
constexpr double patrolRejoinRadii = 5;

/// The character's own crowd, and the other characters that it refers to.
ai::TargetObjects neighbouringCharacters(const StepContext& stepContext) {
    std::map<model::ObjectId, const model::Object*> found{
        {stepContext.step.object.id, &stepContext.step.object}};
    for (const auto& [id, tag] : stepContext.references.targets) {
        for (const model::Object* object : ai::findTargetObjects(stepContext.step, id, tag)) {
            if (&object->kind() == &stepContext.step.object.kind())
                found.emplace(object->id, object);
        }
    }
    ai::TargetObjects all;
    for (const auto& entry : found) {
        if (stepContext.step.crowds.contains(entry.first))
            all.push_back(entry.second);
    }
    return all;
}

double nearestPatrolDistance(const sim::WorldPath& route, const glm::dvec3& point) {
    constexpr int samples = 200;
    std::pair<double, double> best(model::maxPropertyValue, 0);
    for (int i = 0; i <= samples; ++i) {
        const double along = route.length() * i / samples;
        best = std::min(best, {glm::distance(route.at(along).position, point), along});
    }
    return best.second;
}

} // namespace

LocomotionController::LocomotionController(const StepContext& stepContext)
    : context_(stepContext), character_(stepContext.character),
      seconds_(toSeconds(stepContext.step.until - stepContext.step.interval.begin)),
      anchorMoves_(sim::basePoseCanMove(stepContext.step.document, stepContext.step.object)),
      anchorRise_(stepContext.anchor.position().y - sim::basePose(stepContext.step.document,
                                                                  stepContext.step.object,
                                                                  stepContext.step.interval.begin)
                                                        .position()
                                                        .y),
      collider_(stepContext.step, {character_.radius, true, true}),
      navigator_(stepContext.step, character_.route),
      neighbours_(stepContext.step, neighbouringCharacters(stepContext)) {}

void LocomotionController::snapToGround(Actor& actor) const {
    const glm::dvec3 above =
        context_.poseOf(actor).position() + glm::dvec3(0, context_.height / 2, 0);
    actor.offset.y += collider_.snapToGround(above, model::maxPropertyValue).y - character_.radius -
                      (above.y - context_.height / 2);
}

void LocomotionController::advance(Actor& actor, const glm::dvec3& rootMotion) const {
    applyWalkOverride(actor);
    const glm::dvec3 feet = context_.poseOf(actor).position();
    const glm::dvec3 sphereCentre =
        feet + glm::dvec3(0, character_.radius + collision::skinWidthAt(feet) - anchorRise_, 0);
    agents::SteeringAgent self{{sphereCentre, actor.velocity},
                               context_.headingOf(actor),
                               character_.radius,
                               1,
                               character_.acceleration,
                               true,
                               true};
    MoveIntent intent =
        actor.activeMoveTask() ? intentOf(actor, *actor.activeMoveTask(), self) : MoveIntent();

    glm::dvec3 separation(0);
    double blocking = 0;
    self.position = actor.body.position;
    self.maxSpeed = std::max(intent.speed, 1e-3);
    const auto searchRadius =
        static_cast<float>(2 * character_.radius + intent.speed * actorLookAheadSeconds);
    neighbours_.forEachWithin(
        actor.body.position, searchRadius * searchRadius, [&](const ai::Target& other, float) {
            const glm::dvec3 away = geometry::horizontalPart(actor.body.position - other.position);
            const double overlap = character_.radius + other.radius - glm::length(away);
            if (overlap > 0 && !actor.stateMachine.isFinished)
                separation += geometry::normalizeOr(away, geometry::rightOf(self.heading)) *
                              (overlap * actorSeparationRate);
            if (overlap > 0)
                blocking =
                    std::max(blocking, -glm::dot(geometry::normalizeOr(away, {}), self.heading) *
                                           overlap / (maxActorOverlap * self.radius));
            if (intent.speed > 0)
                intent.steering += 0.3 * geometry::horizontalPart(agents::avoidAgent(
                                             self, other, actorLookAheadSeconds));
        });

    // The actor waits behind any neighbour that blocks it, and slows for a sharp turn.
    intent.speed *= std::max(0.0, 1 - blocking);
    const double change = character_.acceleration * seconds_;
    const glm::dvec3 unclamped =
        actor.velocity +
        geometry::horizontalPart(agents::clampToUnitLength(intent.steering)) * change;
    const glm::dvec3 course = geometry::normalizeOr(unclamped, self.heading);
    const double allowed =
        intent.speed * std::clamp(0.4 + glm::dot(course, self.heading), 0.15, 1.0);
    const double speed =
        std::min(glm::length(unclamped), std::max(allowed, glm::length(actor.velocity) - change));
    actor.velocity = course * speed;
    updateHeading(actor, intent.facing != glm::dvec3(0) ? intent.facing : actor.velocity);

    const glm::dvec3 wanted = actor.velocity + separation + rootMotion / seconds_;
    // A standing actor follows its keys. A walking actor is kept on the ground.
    if (wanted == glm::dvec3(0) && (anchorMoves_ || !character_.isAutonomous()))
        return;
    const dynamics::KinematicState moved =
        collider_.walk({sphereCentre, wanted}, (actorDropSpeed + 2 * speed) * seconds_);
    actor.offset += moved.position - sphereCentre - glm::dvec3(0, anchorRise_, 0);
    if (moved.velocity != wanted && speed > 0)
        actor.velocity = speed * agents::clampToUnitLength(
                                     (moved.velocity - separation - rootMotion / seconds_) / speed);
}

void LocomotionController::applyWalkOverride(Actor& actor) const {
    const auto active =
        std::find_if(character_.overrides.rbegin(), character_.overrides.rend(),
                     [](const Character::BehaviourOverride& each) {
                         return each.type == Character::BehaviourOverride::Type::WalkTo &&
                                each.enabled && !each.target.empty();
                     });
    if (active == character_.overrides.rend() || actor.stateMachine.isFinished) {
        actor.overrideTask.reset();
        return;
    }
    if (!actor.overrideTask || actor.overrideTask->action.target != active->target)
        actor.overrideTask = {{.type = ai::StateMachine::Action::Type::WalkTo,
                               .target = active->target,
                               .distance = character_.radius}};
    actor.overrideTask->action.moveSpeed = active->speed;
}

LocomotionController::MoveIntent LocomotionController::intentOf(const Actor& actor,
                                                                ai::MoveTask& task,
                                                                agents::SteeringAgent self) const {
    const ai::StateMachine::Action& action = task.action;
    self.maxSpeed = std::max(action.moveSpeed, 1e-3);
    switch (action.type) {
        using enum ai::StateMachine::Action::Type;
    case WalkTo:
        return walkTo(actor, task, self);
    case Patrol:
        return patrol(task, self);
    case Steer:
        return {steer(actor, action, self), action.moveSpeed};
    case Face:
        if (const std::optional<ai::Target> target = context_.targetOf(action, actor))
            return {.facing =
                        geometry::horizontalPart(glm::dvec3(target->position) - self.position)};
        return {};
    default:
        return {};
    }
}

LocomotionController::MoveIntent
LocomotionController::walkTo(const Actor& actor, ai::MoveTask& task,
                             const agents::SteeringAgent& self) const {
    const ai::StateMachine::Action& action = task.action;
    std::optional<ai::Target> goal = context_.targetOf(action, actor);
    if (!goal)
        return {};

    // Hysteresis: after arriving, the actor waits until a moving goal is one radius further away.
    const double remaining = context_.distanceTo(actor, goal->position) - action.distance;
    const bool isZone = goal->toZoneCentre != glm::vec3(0);
    task.hasArrived =
        isZone ? goal->containsQuery : remaining <= (task.hasArrived ? character_.radius : 0.02);
    if (task.hasArrived) {
        task.navigation = {};
        return {};
    }
    goal->radius = static_cast<float>(isZone ? 0 : std::max<double>(goal->radius, action.distance));
    const glm::dvec3 steering = navigator_.steerToGoal(task.navigation, self, {&*goal, 1}, 0);
    const double braking =
        isZone ? model::maxPropertyValue : std::sqrt(character_.acceleration * remaining);
    const bool goesStraight = context_.step.influences.navMeshRequests.empty();
    return {goesStraight ? agents::seekDirection(self, glm::dvec3(goal->position) - self.position)
                         : steering,
            std::min(action.moveSpeed, braking)};
}

/// Goes round a closed path, or back and forth along an open one.
LocomotionController::MoveIntent
LocomotionController::patrol(ai::MoveTask& task, const agents::SteeringAgent& self) const {
    const sim::Step& step = context_.step;
    const model::Object* path = step.document.findReferenced(task.action.path);
    const curves::SplineShape shape =
        path ? sim::splineOf(*path, step.interval.begin) : curves::SplineShape();
    if (!path || shape.points.empty())
        return {};

    const sim::WorldPath route(step.document, *path, step.interval.begin);
    const double length = std::max(route.length(), 1e-6);
    const auto positionAt = [&](double along) {
        const double folded = length - std::abs(std::fmod(along, 2 * length) - length);
        return route.at(shape.closed ? along : folded).position;
    };
    const double before =
        task.patrolDistance ? *task.patrolDistance : nearestPatrolDistance(route, self.position);
    const double gap = glm::length(geometry::horizontalPart(positionAt(before) - self.position));
    const double along =
        before + (gap < patrolLeadRadii * self.radius ? 2 * self.maxSpeed * seconds_ : 0);
    task.patrolDistance = along;
    task.hasArrived = task.hasArrived || std::floor(along / length) > std::floor(before / length);

    if (gap < patrolRejoinRadii * self.radius) {
        task.navigation = {};
        return {agents::seekDirection(self, positionAt(along) - self.position),
                task.action.moveSpeed};
    }
    const ai::Target back{{0, positionAt(along)}, path};
    return {navigator_.steerToGoal(task.navigation, self, {&back, 1}, 0), task.action.moveSpeed};
}

glm::dvec3 LocomotionController::steer(const Actor& actor, const ai::StateMachine::Action& action,
                                       const agents::SteeringAgent& self) const {
    using enum ai::StateMachine::Action::Steering;
    const glm::dvec3 ahead =
        self.position + self.heading * (self.radius + self.maxSpeed * actorLookAheadSeconds / 2);
    const std::optional<collision::SurfaceContact> wall =
        collider_.findWallAhead(self.position, ahead);
    const glm::dvec3 wallAvoidance =
        wall ? 2.0 * agents::avoidSurface(self, wall->normal, wall->fraction) : glm::dvec3(0);
    const std::optional<ai::Target> target = context_.targetOf(action, actor);

    if (action.steering == Wander) {
        const bool isNamed = !action.target.empty() || !action.tag.empty();
        const glm::dvec3 home = geometry::horizontalPart(
            (target && isNamed ? glm::dvec3(target->position) : context_.anchor.position()) -
            self.position);
        const double wanderNoise =
            noise::fractalNoise(CyclePhase{toSeconds(context_.step.interval.begin) / 2},
                                context_.random.bits(actor.body.id, RandomChannel::Wander), 2, 0.5);
        const glm::dvec3 direction =
            glm::length(home) > action.distance
                ? home
                : self.heading + geometry::rightOf(self.heading) * wanderNoise;
        return wallAvoidance + agents::seekDirection(self, direction);
    }
    if (!target)
        return agents::matchVelocity(self, glm::dvec3(0));
    const bool predicts = action.steering == Pursue || action.steering == Evade;
    const glm::dvec3 towards =
        agents::predictPosition(self, *target, predicts ? actorLookAheadSeconds : 0) -
        self.position;
    return wallAvoidance +
           agents::seekDirection(
               self, action.steering == Seek || action.steering == Pursue ? towards : -towards);
}

void LocomotionController::updateHeading(Actor& actor, const glm::dvec3& towards) const {
    if (glm::length(towards) < 1e-3)
        return;
    const glm::dvec3 heading = context_.headingOf(actor);
    const double turns =
        portable::atan2(glm::cross(heading, towards).y, glm::dot(heading, towards)) /
        (2 * portable::pi);
    const double maxTurns = character_.turnRate / 360 * seconds_;
    actor.yaw += std::clamp(turns * std::min(1.0, 12 * seconds_), -maxTurns, maxTurns);
}

} // namespace ember::characters
