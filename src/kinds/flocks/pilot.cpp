#include "kinds/flocks/pilot.h"

#include "core/portable_math.h"
#include "core/prefetch.h"

#include <algorithm>

namespace ember {
namespace {

constexpr double standardGravity = 9.81;
constexpr double leanSeconds = 0.25;

/// The extra speed, in m/s, at which a ground agent drops off a ledge.
constexpr double fallingSpeed = 4;

/// Below this fraction of its top speed, an agent is not limited by the turn rate.
constexpr double dawdling = 0.05;

/// A hero fish aims for the velocity that its steering force would give a point mass in this many
/// seconds.
constexpr double heroForesight = 1;

/// The most that a fish body's simulation is sped up, relative to a body of unit length.
constexpr double quickestTempo = 12;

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
    const Step& step = situation.step;
    if (flock_.perceives())
        perception_.emplace(step, flock_.senses, subjectsOf(step.document, step.object));
    if (flock_.instincts.enabled)
        drives_.emplace(situation);
    for (std::size_t i = 0; i < flock_.behaviours.size(); ++i) {
        const Conduct& conduct = flock_.behaviours[i];
        if (Urge urge = conduct.weight > 0 ? urgeFor(conduct, situation, i) : Urge())
            stack_.push_back({std::move(urge), conduct.weight,
                              labelFor(conductNames()[static_cast<std::size_t>(conduct.type)])});
    }
    if (!flock_.goal.empty())
        stack_.push_back({goalUrge(situation), 1, "Goal"});
}

/// Updating one agent is a long dependency chain of square roots and divisions. Running each stage
/// over the whole batch lets the processor overlap several agents.
[[gnu::flatten]] void Pilot::advance(std::span<const std::uint32_t> squad,
                                     std::span<const std::uint32_t> later, Agents& agents,
                                     std::span<Body> moved) const {
    const auto stage = [&](auto work) {
        std::array<decltype(work(0)), squadSize> results;
        for (std::size_t i = 0; i < squad.size(); ++i)
            results[i] = work(i);
        return results;
    };
    std::array<Percepts, squadSize> seen;
    const auto selves = stage([&](std::size_t i) {
        Decider self = deciderFor(squad[i], agents[squad[i]]);
        sense(self, seen[i]);
        return self;
    });
    const auto near = stage([&](std::size_t i) {
        // Neighbours in space are far apart in memory. The prefetches are spread out, since most
        // would be dropped if they were issued together.
        if (i < later.size()) {
            prefetch(situation_.crowd[later[i]]);
            prefetch(agents.bearings[later[i]]);
            prefetch(moved[later[i]]);
        }
        return grid_.around(selves[i].position, selves[i].heading, sights_);
    });
    const auto flocking = stage([&](std::size_t i) { return urgesAmong(selves[i], near[i]); });
    const auto urges = stage([&](std::size_t i) { return decide(selves[i], flocking[i]); });
    const auto wanted = stage([&](std::size_t i) { return velocityAfter(selves[i], urges[i]); });
    const auto motions = stage([&](std::size_t i) {
        Swimmer* const swimmer = agents[squad[i]].swimmer;
        return swimmer ? swim(selves[i], urges[i], *swimmer) : travel(selves[i], wanted[i]);
    });

    for (std::size_t i = 0; i < squad.size(); ++i) {
        const Agent agent = agents[squad[i]];
        if (agent.swimmer)
            agent.bearing.facing = agent.swimmer->heading();
        else
            bear(selves[i], wanted[i], motions[i], agent.bearing);
        moved[squad[i]] = {selves[i].id, motions[i].position, motions[i].velocity,
                           static_cast<float>(flock_.radius)};
    }
}

Motion Pilot::travel(const Decider& self, const glm::dvec3& wanted) const {
    const Confines& confines = situation_.confines;
    Motion motion = flock_.walks() ? confines.walk({self.position, wanted},
                                                   (fallingSpeed + 2 * self.maxSpeed) * seconds_)
                                   : confines.move({self.position, wanted});

    // A moving wall may push an agent, but not beyond its top speed.
    const double speed = glm::length(motion.velocity);
    if (speed > self.maxSpeed)
        motion.velocity *= self.maxSpeed / speed;
    return motion;
}

void Pilot::bear(const Decider& self, const glm::dvec3& wanted, const Motion& motion,
                 Bearing& bearing) const {
    const glm::dvec3 way =
        flock_.walks() ? motion.velocity * seconds_ : motion.position - self.position;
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
}

Decider Pilot::deciderFor(std::size_t index, Agent agent) const {
    const Body& body = situation_.crowd[index];
    const double vigour =
        flock_.variation == 0 ? 1 : 1 - flock_.variation * traits_.uniform(body.id, Trait::Vigour);
    const double force = flock_.maxForce > 0 ? flock_.maxForce : flock_.maxSpeed;
    return {{{body.position, body.velocity},
             directionOf(body.velocity, agent.bearing.facing),
             flock_.radius,
             flock_.maxSpeed * vigour,
             force * vigour / flock_.mass,
             flock_.minSpeed == 0,
             flock_.walks()},
            body.id,
            index,
            agent.mind};
}

void Pilot::sense(Decider& self, Percepts& seen) const {
    if (!perception_ || !self.mind)
        return;
    const Eye eye = self.mind->attention.eyeAt(self.position, self.heading);
    seen = perception_->perceive(eye, self.id);
    self.seen = &seen;
    perception_->attend(self.mind->attention, eye, self.heading, seen, seconds_);
}

Pilot::FlockingUrges Pilot::urgesAmong(const Decider& self, const Neighbourhood& near) const {
    glm::dvec3 crowding = near.crowding;
    if (near.coincident > 1)
        crowding += pointOnCap({0, 1, 0}, 180, traits_.uniform(self.id, Trait::Whim),
                               traits_.uniform(self.id, Trait::Turn));

    const glm::dvec3 middle = self.usable(near.offsets / std::max(near.counts[2], 1.0F));
    return {atMostOne(self.usable(crowding)), headAlong(self, near.velocities),
            atMostOne(middle * (2 / (flock_.cohesion.distance + 1e-12)))};
}

glm::dvec3 Pilot::decide(const Decider& self, const FlockingUrges& flocking,
                         const Witness& witness) const {
    Urges urges(flock_.combine == Flock::Combining::Priority);
    const auto add = [&](std::string_view name, const glm::dvec3& urge, double weight) {
        const glm::dvec3 granted = urges.add(self.usable(urge), weight);
        if (witness && weight > 0)
            witness(name, granted);
    };
    add("Separation", flocking.separation, flock_.separation.weight);

    Impulse impulse;
    if (drives_ && self.seen && self.mind) {
        impulse = drives_->act(self, seconds_);
        add("Instinct", impulse.urge, flock_.instincts.weight);
    }
    for (const Layer& layer : stack_)
        add(layer.name, urges.isSpent() ? glm::dvec3(0) : layer.urge(self), layer.weight);

    add("Alignment", flocking.alignment * impulse.sociability, flock_.alignment.weight);
    add("Cohesion", flocking.cohesion * impulse.sociability, flock_.cohesion.weight);
    return urges.total();
}

/// The steering force only commands the muscles; the simulated water determines the motion.
Motion Pilot::swim(const Decider& self, const glm::dvec3& urge, Swimmer& swimmer) const {
    const double length = std::max(flock_.size.at(traits_.uniform(self.id, Trait::Size)), 1e-3);
    const double tempo =
        std::clamp(self.maxSpeed / (Swimmer::topSpeed * length), 1e-3, quickestTempo);
    const glm::dvec3 wanted = self.velocity + urge * (self.maxSpeed * heroForesight);
    const double effort = std::max(glm::length(wanted), flock_.minSpeed) / (self.maxSpeed + 1e-12);
    const glm::dvec3 way =
        length * swimmer.swim({withinClimb(directionOf(wanted, swimmer.heading())),
                               std::min(effort, 1.0), flock_.muscles},
                              seconds_ * tempo);

    const glm::dvec3 free = way / seconds_;
    const Motion motion = situation_.confines.move({self.position, free});
    swimmer.shove((motion.velocity - free) / (length * tempo));
    return motion;
}

glm::dvec3 Pilot::withinClimb(const glm::dvec3& course) const {
    if (std::abs(course.y) <= steepestClimb_.y)
        return course;
    return directionOf(levelled(course), {0, 0, -1}) * steepestClimb_.x +
           glm::dvec3(0, std::copysign(steepestClimb_.y, course.y), 0);
}

glm::dvec3 Pilot::velocityAfter(const Decider& self, const glm::dvec3& urge) const {
    const glm::dvec3 free = self.velocity + urge * (self.maxAcceleration * seconds_);
    glm::dvec3 course = withinClimb(directionOf(free, self.heading));

    const double ahead = glm::dot(course, self.heading);
    if (ahead < sharpestTurn_.x && glm::length(self.velocity) > dawdling * self.maxSpeed) {
        const glm::dvec3 aside = directionOf(course - self.heading * ahead, rightOf(self.heading));
        course = self.heading * sharpestTurn_.x + aside * sharpestTurn_.y;
    }
    return course *
           std::clamp(glm::length(free), std::min(flock_.minSpeed, self.maxSpeed), self.maxSpeed);
}

} // namespace ember
