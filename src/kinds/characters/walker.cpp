#include "kinds/characters/walker.h"

#include "algo/noise/noise.h"
#include "core/portable_math.h"
#include "sim/constraints.h"

#include <algorithm>

namespace ember {
namespace {

constexpr double droppingSpeed = 5;
constexpr double foresightSeconds = 1;
constexpr double elbowingPerSecond = 5;

/// In actor radii: how far an actor presses into another before it stops.
constexpr double squeeze = 0.3;

/// In actor radii: how far ahead on its path a patrolling actor aims, and the distance from the
/// path beyond which it uses pathfinding to return.
constexpr double patrolLead = 2;
constexpr double patrolStray = 5;

/// The character's own crowd, and the other characters that it refers to.
Subjects bystandersOf(const Troupe& troupe) {
    std::map<ObjectId, const Object*> found{{troupe.step.object.id, &troupe.step.object}};
    for (const auto& [id, tag] : troupe.mentions.targets) {
        for (const Object* object : objectsMeant(troupe.step, id, tag)) {
            if (&object->kind() == &troupe.step.object.kind())
                found.emplace(object->id, object);
        }
    }
    Subjects all;
    for (const auto& entry : found) {
        if (troupe.step.crowds.contains(entry.first))
            all.push_back(entry.second);
    }
    return all;
}

double nearestAlong(const Route& route, const glm::dvec3& point) {
    constexpr int stations = 200;
    std::pair<double, double> best(largestNumber, 0);
    for (int i = 0; i <= stations; ++i) {
        const double along = route.length() * i / stations;
        best = std::min(best, {glm::distance(route.at(along).position, point), along});
    }
    return best.second;
}

} // namespace

Walker::Walker(const Troupe& troupe)
    : troupe_(troupe), character_(troupe.character),
      seconds_(toSeconds(troupe.step.until - troupe.step.whole.begin)),
      isCarried_(anchorMoves(troupe.step.document, troupe.step.object)),
      rise_(troupe.anchor.position().y -
            anchorPose(troupe.step.document, troupe.step.object, troupe.step.whole.begin)
                .position()
                .y),
      confines_(troupe.step, {character_.radius, true, true}),
      navigator_(troupe.step, character_.route), bystanders_(troupe.step, bystandersOf(troupe)) {}

void Walker::land(Actor& actor) const {
    const glm::dvec3 above =
        troupe_.poseOf(actor).position() + glm::dvec3(0, troupe_.height / 2, 0);
    actor.offset.y += confines_.settle(above, largestNumber).y - character_.radius -
                      (above.y - troupe_.height / 2);
}

void Walker::advance(Actor& actor, const glm::dvec3& travel) const {
    takeDirections(actor);
    const glm::dvec3 feet = troupe_.poseOf(actor).position();
    const glm::dvec3 ball = feet + glm::dvec3(0, character_.radius + skinAt(feet) - rise_, 0);
    Steerer self{{ball, actor.velocity},
                 troupe_.headingOf(actor),
                 character_.radius,
                 1,
                 character_.acceleration,
                 true,
                 true};
    Intent intent = actor.errand() ? intentOf(actor, *actor.errand(), self) : Intent();

    glm::dvec3 elbowing(0);
    double hindrance = 0;
    self.position = actor.body.position;
    self.maxSpeed = std::max(intent.pace, 1e-3);
    const auto room = static_cast<float>(2 * character_.radius + intent.pace * foresightSeconds);
    bystanders_.forEachWithin(actor.body.position, room * room, [&](const Target& other, float) {
        const glm::dvec3 away = levelled(actor.body.position - other.position);
        const double overlap = character_.radius + other.radius - glm::length(away);
        if (overlap > 0 && !actor.thoughts.isFinished)
            elbowing += directionOf(away, rightOf(self.heading)) * (overlap * elbowingPerSecond);
        if (overlap > 0)
            hindrance = std::max(hindrance, -glm::dot(directionOf(away, {}), self.heading) *
                                                overlap / (squeeze * self.radius));
        if (intent.pace > 0)
            intent.urge += 0.3 * levelled(sidestep(self, other, foresightSeconds));
    });

    // The actor waits behind any neighbour that blocks it, and slows for a sharp turn.
    intent.pace *= std::max(0.0, 1 - hindrance);
    const double change = character_.acceleration * seconds_;
    const glm::dvec3 free = actor.velocity + levelled(atMostOne(intent.urge)) * change;
    const glm::dvec3 course = directionOf(free, self.heading);
    const double allowed =
        intent.pace * std::clamp(0.4 + glm::dot(course, self.heading), 0.15, 1.0);
    const double speed =
        std::min(glm::length(free), std::max(allowed, glm::length(actor.velocity) - change));
    actor.velocity = course * speed;
    turn(actor, intent.facing != glm::dvec3(0) ? intent.facing : actor.velocity);

    const glm::dvec3 wanted = actor.velocity + elbowing + travel / seconds_;
    // A standing actor follows its keys. A walking actor is kept on the ground.
    if (wanted == glm::dvec3(0) && (isCarried_ || !character_.isDirected()))
        return;
    const Motion went = confines_.walk({ball, wanted}, (droppingSpeed + 2 * speed) * seconds_);
    actor.offset += went.position - ball - glm::dvec3(0, rise_, 0);
    if (went.velocity != wanted && speed > 0)
        actor.velocity = speed * atMostOne((went.velocity - elbowing - travel / seconds_) / speed);
}

void Walker::takeDirections(Actor& actor) const {
    const auto task = std::find_if(character_.directions.rbegin(), character_.directions.rend(),
                                   [](const Character::Direction& each) {
                                       return each.type == Character::Direction::Type::Task &&
                                              each.on && !each.target.empty();
                                   });
    if (task == character_.directions.rend() || actor.thoughts.isFinished) {
        actor.task.reset();
        return;
    }
    if (!actor.task || actor.task->action.target != task->target)
        actor.task = {{.type = Machine::Action::Type::WalkTo,
                       .target = task->target,
                       .distance = character_.radius}};
    actor.task->action.pace = task->pace;
}

Walker::Intent Walker::intentOf(const Actor& actor, Errand& errand, Steerer self) const {
    const Machine::Action& action = errand.action;
    self.maxSpeed = std::max(action.pace, 1e-3);
    switch (action.type) {
        using enum Machine::Action::Type;
    case WalkTo:
        return walkTo(actor, errand, self);
    case Patrol:
        return patrol(errand, self);
    case Steer:
        return {steer(actor, action, self), action.pace};
    case Face:
        if (const std::optional<Target> aim = troupe_.aimOf(action, actor))
            return {.facing = levelled(glm::dvec3(aim->position) - self.position)};
        return {};
    default:
        return {};
    }
}

Walker::Intent Walker::walkTo(const Actor& actor, Errand& errand, const Steerer& self) const {
    const Machine::Action& action = errand.action;
    std::optional<Target> goal = troupe_.aimOf(action, actor);
    if (!goal)
        return {};

    // Hysteresis: after arriving, the actor waits until a moving goal is one radius further away.
    const double left = troupe_.gapBetween(actor, goal->position) - action.distance;
    const bool isZone = goal->inwards != glm::vec3(0);
    errand.hasArrived =
        isZone ? goal->surrounds : left <= (errand.hasArrived ? character_.radius : 0.02);
    if (errand.hasArrived) {
        errand.journey = {};
        return {};
    }
    goal->radius = static_cast<float>(isZone ? 0 : std::max<double>(goal->radius, action.distance));
    const glm::dvec3 urge = navigator_.lead(errand.journey, self, {&*goal, 1}, 0);
    const double braking = isZone ? largestNumber : std::sqrt(character_.acceleration * left);
    const bool goesStraight = troupe_.step.surroundings.navigation.empty();
    return {goesStraight ? headAlong(self, glm::dvec3(goal->position) - self.position) : urge,
            std::min(action.pace, braking)};
}

/// Goes round a closed path, or back and forth along an open one.
Walker::Intent Walker::patrol(Errand& errand, const Steerer& self) const {
    const Step& step = troupe_.step;
    const Object* path = step.document.follow(errand.action.path);
    const SplineShape shape = path ? splineOf(*path, step.whole.begin) : SplineShape();
    if (!path || shape.points.empty())
        return {};

    const Route route(step.document, *path, step.whole.begin);
    const double length = std::max(route.length(), 1e-6);
    const auto placeAt = [&](double along) {
        const double folded = length - std::abs(std::fmod(along, 2 * length) - length);
        return route.at(shape.closed ? along : folded).position;
    };
    const double before = errand.along ? *errand.along : nearestAlong(route, self.position);
    const double gap = glm::length(levelled(placeAt(before) - self.position));
    const double along =
        before + (gap < patrolLead * self.radius ? 2 * self.maxSpeed * seconds_ : 0);
    errand.along = along;
    errand.hasArrived =
        errand.hasArrived || std::floor(along / length) > std::floor(before / length);

    if (gap < patrolStray * self.radius) {
        errand.journey = {};
        return {headAlong(self, placeAt(along) - self.position), errand.action.pace};
    }
    const Target back{{0, placeAt(along)}, path};
    return {navigator_.lead(errand.journey, self, {&back, 1}, 0), errand.action.pace};
}

glm::dvec3 Walker::steer(const Actor& actor, const Machine::Action& action,
                         const Steerer& self) const {
    using enum Machine::Action::Steering;
    const glm::dvec3 ahead =
        self.position + self.heading * (self.radius + self.maxSpeed * foresightSeconds / 2);
    const std::optional<Touch> wall = confines_.wallAhead(self.position, ahead);
    const glm::dvec3 veering =
        wall ? 2.0 * veerOff(self, wall->normal, wall->share) : glm::dvec3(0);
    const std::optional<Target> aim = troupe_.aimOf(action, actor);

    if (action.steering == Wander) {
        const bool isNamed = !action.target.empty() || !action.tag.empty();
        const glm::dvec3 home =
            levelled((aim && isNamed ? glm::dvec3(aim->position) : troupe_.anchor.position()) -
                     self.position);
        const double whim = fractalNoise(Age{toSeconds(troupe_.step.whole.begin) / 2},
                                         troupe_.whims.bits(actor.body.id, Whim::Wander), 2, 0.5);
        const glm::dvec3 way = glm::length(home) > action.distance
                                   ? home
                                   : self.heading + rightOf(self.heading) * whim;
        return veering + headAlong(self, way);
    }
    if (!aim)
        return matchVelocity(self, glm::dvec3(0));
    const bool foresees = action.steering == Pursue || action.steering == Evade;
    const glm::dvec3 towards = foresee(self, *aim, foresees ? foresightSeconds : 0) - self.position;
    return veering + headAlong(self, action.steering == Seek || action.steering == Pursue
                                         ? towards
                                         : -towards);
}

void Walker::turn(Actor& actor, const glm::dvec3& towards) const {
    if (glm::length(towards) < 1e-3)
        return;
    const glm::dvec3 heading = troupe_.headingOf(actor);
    const double turns =
        portable::atan2(glm::cross(heading, towards).y, glm::dot(heading, towards)) /
        (2 * portable::pi);
    const double most = character_.turnRate / 360 * seconds_;
    actor.yaw += std::clamp(turns * std::min(1.0, 12 * seconds_), -most, most);
}

} // namespace ember
