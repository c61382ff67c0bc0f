#include "kinds/flocks/minds.h"

namespace ember {
namespace {

/// How near an agent must be to eat and to court, in multiples of its radius.
constexpr double biteRadii = 4;
constexpr double courtingRadii = 8;

/// Agents with odd ids pair with those with even ones.
std::optional<Target> mateAmong(const Percepts& percepts, const Object& flock, std::uint64_t self) {
    const auto mate = std::find_if(percepts.begin(), percepts.end(), [&](const Target& target) {
        return target.owner == &flock && (target.id + self) % 2 == 1;
    });
    return mate == percepts.end() ? std::nullopt : std::optional(*mate);
}

double gapBetween(const Decider& self, const Target& other) {
    return glm::distance(self.position, glm::dvec3(other.position)) - other.radius;
}

/// Makes the pair circle each other.
glm::dvec3 court(const Decider& self, const Target& mate) {
    const glm::dvec3 offset = glm::dvec3(mate.position) - self.position;
    const glm::dvec3 aside = rightOf(directionOf(offset, self.heading));
    return headAlong(self, offset + aside * (courtingRadii * self.radius / 2));
}

} // namespace

Subjects subjectsOf(const Document& document, const Object& object) {
    const auto& flock = object.stored<Flock>();
    Subjects all = interestsOf(document, flock.senses);
    const auto add = [&](const ObjectId& named, const std::string& tag) {
        const Subjects meant = objectsMeant(document, named, tag);
        all.insert(all.end(), meant.begin(), meant.end());
    };
    for (const Conduct& conduct : flock.behaviours) {
        if (conduct.needsSight())
            add(conduct.target, conduct.tag);
    }
    if (flock.instincts.enabled) {
        add(object.id, flock.instincts.food);
        add({}, flock.instincts.predator);
    }
    return all;
}

Drives::Drives(const Situation& situation)
    : situation_(situation),
      food_(objectsMeant(situation.step, {}, situation.flock.instincts.food)),
      predators_(objectsMeant(situation.step, {}, situation.flock.instincts.predator)),
      wander_(urgeFor({.type = Conduct::Type::Wander}, situation, 0)),
      avoid_(urgeFor({.type = Conduct::Type::AvoidObstacles}, situation, 0)) {}

Impulse Drives::act(const Decider& self, double seconds) const {
    const Flock& flock = situation_.flock;
    const Percepts& seen = *self.seen;
    Mind& mind = *self.mind;
    const std::optional<Target> food = nearestOf(seen, food_);
    const std::optional<Target> predator = nearestOf(seen, predators_);
    const std::optional<Target> mate = mateAmong(seen, situation_.step.object, self.id);
    const std::optional<Touch> wall =
        situation_.confines.wallAhead(self.position, self.position + self.heading * self.radius +
                                                         self.velocity * flock.lookAhead);
    if (predator)
        mind.danger = foresee(self, *predator, flock.lookAhead / 4);

    const Stimuli stimuli{
        .obstacle = wall ? 1 - wall->share : 0,
        .threat = predator ? 1 - gapBetween(self, *predator) / flock.instincts.alarmDistance : 0,
        .seesFood = food.has_value(),
        .isFeeding = food && gapBetween(self, *food) < biteRadii * self.radius,
        .seesMate = mate.has_value(),
        .isCourting = mate && gapBetween(self, *mate) < courtingRadii * self.radius,
        .seesKin = nearestOf(seen, {&situation_.step.object}).has_value()};
    mind.instinct.update(flock.instincts, stimuli, seconds);

    switch (mind.instinct.intention) {
    case Intention::Avoid:
        return {avoid_(self), 0};
    case Intention::Escape:
        return {headAlong(self, self.position - glm::dvec3(mind.danger)), 0.3};
    case Intention::Eat:
        if (food && !food->surrounds)
            return {headAlong(self, foresee(self, *food, flock.lookAhead) - self.position), 0};
        return {matchVelocity(self, self.heading * (0.2 * self.maxSpeed)), 0};
    case Intention::Mate:
        return {mate ? court(self, *mate) : wander_(self), 0};
    case Intention::School:
        return {};
    case Intention::Wander:
        break;
    }
    return {0.3 * wander_(self), 0};
}

} // namespace ember
