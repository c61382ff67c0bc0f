#include "kinds/flocks/pilot.h"

#include "core/portable_math.h"

#include <algorithm>

namespace ember {
namespace {

constexpr double standardGravity = 9.81;
constexpr double leanSeconds = 0.25;

/// How fast a walker comes down off a ledge, beyond following a slope.
constexpr double fallingSpeed = 4;

/// Below this share of its top speed, an agent may set off any way.
constexpr double dawdling = 0.05;

glm::dvec2 cosineAndSine(double degrees) {
    const portable::SinCos turn = portable::sinCosTurns(degrees / 360);
    return {turn.cos, turn.sin};
}

Sight sightFor(const FlockingRule& rule) {
    constexpr double blind = 1e-9;
    return {static_cast<float>(std::max(rule.weight > 0 ? rule.distance : 0, blind)),
            rule.angle >= 360 ? -1 : static_cast<float>(cosineAndSine(rule.angle / 2).x)};
}

} // namespace

Pilot::Pilot(const Situation& situation)
    : situation_(situation), flock_(situation.flock),
      traits_(traitsOf(situation.step.document, situation.step.object)),
      seconds_(toSeconds(situation.step.until - situation.step.whole.begin)),
      sights_{sightFor(flock_.separation), sightFor(flock_.alignment), sightFor(flock_.cohesion)},
      grid_(situation.crowd,
            std::max({sights_[0].distance, sights_[1].distance, sights_[2].distance, 1e-3F})),
      sharpestTurn_(cosineAndSine(std::min(flock_.turnRate * seconds_, 180.0))),
      steepestClimb_(cosineAndSine(flock_.walks() ? 0 : flock_.maxClimb)) {
    std::vector<Conduct> conducts = flock_.behaviours;
    if (!flock_.goal.empty())
        conducts.push_back({Conduct::Type::Seek, 1, flock_.goal, {}});
    for (const Conduct& conduct : conducts) {
        if (Urge urge = conduct.weight > 0 ? urgeFor(conduct, situation) : Urge())
            stack_.emplace_back(std::move(urge), conduct.weight);
    }
}

Body Pilot::advance(std::size_t index, Bearing& bearing) const {
    const Decider self = deciderFor(index, bearing);
    const glm::dvec3 wanted = velocityAfter(self, decide(self));
    Motion motion = situation_.confines.move({self.position, wanted});
    if (flock_.walks())
        motion = {situation_.confines.settle(motion.position,
                                             (fallingSpeed + 2 * self.maxSpeed) * seconds_),
                  self.usable(motion.velocity)};

    // A wall may shove an agent along, but gives it no more speed than it can have.
    const double speed = glm::length(motion.velocity);
    if (speed > self.maxSpeed)
        motion.velocity *= self.maxSpeed / speed;

    const glm::dvec3 way = self.usable(motion.position - self.position);
    const glm::dvec3 facing = self.usable(bearing.facing);
    bearing.facing = directionOf(facing + way / (2 * flock_.radius), self.heading);
    bearing.travelled += glm::length(way);
    if (flock_.medium == Flock::Medium::Air) {
        const glm::dvec3 right = glm::cross(self.heading, {0, 1, 0});
        const double swerve = glm::dot(wanted - self.velocity, right) / seconds_;
        bearing.lean +=
            static_cast<float>((flock_.banking * swerve / standardGravity - bearing.lean) *
                               std::min(1.0, seconds_ / leanSeconds));
    }
    return {self.id, motion.position, motion.velocity, static_cast<float>(flock_.radius)};
}

Decider Pilot::deciderFor(std::size_t index, const Bearing& bearing) const {
    const Body& body = situation_.crowd[index];
    const double vigour = 1 - flock_.variation * traits_.uniform(body.id, Trait::Vigour);
    const double force = flock_.maxForce > 0 ? flock_.maxForce : flock_.maxSpeed;
    return {{{body.position, body.velocity},
             directionOf(body.velocity, bearing.facing),
             flock_.radius,
             flock_.maxSpeed * vigour,
             force * vigour / flock_.mass,
             flock_.minSpeed == 0,
             flock_.walks()},
            body.id,
            index};
}

glm::dvec3 Pilot::decide(const Decider& self) const {
    const Neighbourhood near = grid_.around(self.position, self.heading, sights_);
    glm::dvec3 crowding = near.crowding;
    if (near.coincident > 1)
        crowding += pointOnCap({0, 1, 0}, 180, traits_.uniform(self.id, Trait::Whim),
                               traits_.uniform(self.id, Trait::Turn));

    Urges urges(flock_.combine == Flock::Combining::Priority);
    urges.add(atMostOne(self.usable(crowding)), flock_.separation.weight);
    for (const auto& [urge, weight] : stack_) {
        if (!urges.isSpent())
            urges.add(self.usable(urge(self)), weight);
    }
    urges.add(headAlong(self, near.velocities), flock_.alignment.weight);
    if (near.counts[2] > 0)
        urges.add(
            atMostOne(self.usable(near.offsets / near.counts[2]) * (2 / flock_.cohesion.distance)),
            flock_.cohesion.weight);
    return urges.total();
}

glm::dvec3 Pilot::velocityAfter(const Decider& self, const glm::dvec3& urge) const {
    const glm::dvec3 free = self.velocity + urge * (self.maxAcceleration * seconds_);
    glm::dvec3 course = directionOf(free, self.heading);
    if (std::abs(course.y) > steepestClimb_.y) {
        course = directionOf({course.x, 0, course.z}, {0, 0, -1}) * steepestClimb_.x +
                 glm::dvec3(0, std::copysign(steepestClimb_.y, course.y), 0);
    }

    const double ahead = glm::dot(course, self.heading);
    if (ahead < sharpestTurn_.x && glm::length(self.velocity) > dawdling * self.maxSpeed) {
        const glm::dvec3 aside = directionOf(course - self.heading * ahead, rightOf(self.heading));
        course = self.heading * sharpestTurn_.x + aside * sharpestTurn_.y;
    }
    return course *
           std::clamp(glm::length(free), std::min(flock_.minSpeed, self.maxSpeed), self.maxSpeed);
}

} // namespace ember
