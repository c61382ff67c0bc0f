#include "kinds/flocks/instinct_steering.h"

namespace ember::flocks {
namespace {

/// How near an agent must be to eat and to court, in multiples of its radius.
constexpr double biteRadii = 4;
constexpr double courtingRadii = 8;

/// Agents with odd ids pair with those with even ones.
std::optional<ai::Target> findMate(const ai::Percepts& percepts, const model::Object& flock,
                                   std::uint64_t self) {
    const auto mate = std::find_if(percepts.begin(), percepts.end(), [&](const ai::Target& target) {
        return target.owner == &flock && (target.id + self) % 2 == 1;
    });
    return mate == percepts.end() ? std::nullopt : std::optional(*mate);
}

double distanceToSurface(const Boid& self, const ai::Target& other) {
    return glm::distance(self.position, glm::dvec3(other.position)) - other.radius;
}

/// Makes the pair circle each other.
glm::dvec3 steerToCourt(const Boid& self, const ai::Target& mate) {
    const glm::dvec3 offset = glm::dvec3(mate.position) - self.position;
    const glm::dvec3 lateral = geometry::rightOf(geometry::normalizeOr(offset, self.heading));
    return agents::seekDirection(self, offset + lateral * (courtingRadii * self.radius / 2));
}

} // namespace

ai::TargetObjects perceptionTargetsOf(const model::Document& document,
                                      const model::Object& object) {
    const auto& flock = object.stored<Flock>();
    ai::TargetObjects all = ai::interestsOf(document, flock.senses);
    const auto add = [&](const model::ObjectId& named, const std::string& tag) {
        const ai::TargetObjects matches = ai::findTargetObjects(document, named, tag);
        all.insert(all.end(), matches.begin(), matches.end());
    };
    for (const SteeringBehaviour& behaviour : flock.behaviours) {
        if (behaviour.usesPerception())
            add(behaviour.target, behaviour.tag);
    }
    if (flock.instincts.enabled) {
        add(object.id, flock.instincts.food);
        add({}, flock.instincts.predator);
    }
    return all;
}

InstinctSteering::InstinctSteering(const FlockStep& flockStep)
    : flockStep_(flockStep),
      food_(ai::findTargetObjects(flockStep.step, {}, flockStep.flock.instincts.food)),
      predators_(ai::findTargetObjects(flockStep.step, {}, flockStep.flock.instincts.predator)),
      wander_(makeSteeringFunction({.type = SteeringBehaviour::Type::Wander}, flockStep, 0)),
      avoid_(
          makeSteeringFunction({.type = SteeringBehaviour::Type::AvoidObstacles}, flockStep, 0)) {}

InstinctOutput InstinctSteering::update(const Boid& self, double seconds) const {
    const Flock& flock = flockStep_.flock;
    const ai::Percepts& seen = *self.seen;
    AgentMemory& memory = *self.memory;
    const std::optional<ai::Target> food = ai::nearestPerceptOf(seen, food_);
    const std::optional<ai::Target> predator = ai::nearestPerceptOf(seen, predators_);
    const std::optional<ai::Target> mate = findMate(seen, flockStep_.step.object, self.id);
    const std::optional<collision::SurfaceContact> wall = flockStep_.collider.findWallAhead(
        self.position,
        self.position + self.heading * self.radius + self.velocity * flock.lookAhead);
    if (predator)
        memory.predatorPosition = agents::predictPosition(self, *predator, flock.lookAhead / 4);

    const agents::FishPercepts stimuli{
        .obstacle = wall ? 1 - wall->fraction : 0,
        .threat =
            predator ? 1 - distanceToSurface(self, *predator) / flock.instincts.alarmDistance : 0,
        .seesFood = food.has_value(),
        .isFeeding = food && distanceToSurface(self, *food) < biteRadii * self.radius,
        .seesMate = mate.has_value(),
        .isCourting = mate && distanceToSurface(self, *mate) < courtingRadii * self.radius,
        .seesSchoolmates = ai::nearestPerceptOf(seen, {&flockStep_.step.object}).has_value()};
    memory.instinct.update(flock.instincts, stimuli, seconds);

    switch (memory.instinct.intention) {
    case agents::Intention::Avoid:
        return {avoid_(self), 0};
    case agents::Intention::Escape:
        return {agents::seekDirection(self, self.position - glm::dvec3(memory.predatorPosition)),
                0.3};
    case agents::Intention::Eat:
        if (food && !food->containsQuery)
            return {
                agents::seekDirection(self, agents::predictPosition(self, *food, flock.lookAhead) -
                                                self.position),
                0};
        return {agents::matchVelocity(self, self.heading * (0.2 * self.maxSpeed)), 0};
    case agents::Intention::Mate:
        return {mate ? steerToCourt(self, *mate) : wander_(self), 0};
    case agents::Intention::School:
        return {};
    case agents::Intention::Wander:
        break;
    }
    return {0.3 * wander_(self), 0};
}

} // namespace ember::flocks
