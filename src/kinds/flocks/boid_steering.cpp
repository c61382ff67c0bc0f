#include "kinds/flocks/boid_steering.h"

#include "core/portable_math.h"
#include "core/prefetch.h"

#include <algorithm>

namespace ember::flocks {
namespace {

constexpr double standardGravity = 9.81;
constexpr double bankSmoothingSeconds = 0.25;
constexpr double stateSteeringWeight = 2;

/// The extra speed, in m/s, at which a ground agent drops off a ledge.
constexpr double ledgeFallSpeed = 4;

/// Below this fraction of its top speed, an agent is not limited by the turn rate.
constexpr double freeTurnSpeedFraction = 0.05;

/// A hero fish aims for the velocity that its steering force would give a point mass in this many
/// seconds.
constexpr double heroLookAheadSeconds = 1;

/// The most that a fish body's simulation is sped up, relative to a body of unit length.
constexpr double maxSwimTimeScale = 12;

glm::dvec2 cosineAndSine(double degrees) {
    const portable::SinCos angle = portable::sinCosTurns(degrees / 360);
    return {angle.cos, angle.sin};
}

agents::PerceptionRange perceptionRangeOf(const FlockingRule& rule) {
    constexpr double minRadius = 1e-9;
    return {static_cast<float>(std::max(rule.weight > 0 ? rule.radius : 0, minRadius)),
            rule.viewAngle >= 360 ? -1 : static_cast<float>(cosineAndSine(rule.viewAngle / 2).x)};
}

} // namespace

SteeringIntegrator::SteeringIntegrator(const FlockStep& flockStep)
    : flockStep_(flockStep), flock_(flockStep.flock),
      random_(agentRandomOf(flockStep.step.document, flockStep.step.object)),
      seconds_(toSeconds(flockStep.step.until - flockStep.step.interval.begin)),
      ranges_{perceptionRangeOf(flock_.separation), perceptionRangeOf(flock_.alignment),
              perceptionRangeOf(flock_.cohesion)},
      grid_(flockStep.crowd,
            std::max({ranges_[0].distance, ranges_[1].distance, ranges_[2].distance, 1e-3F})),
      maxTurn_(cosineAndSine(std::min(flock_.turnRate * seconds_, 180.0))),
      maxClimb_(cosineAndSine(flock_.walks() ? 0 : flock_.maxClimb)) {
    const sim::Step& step = flockStep.step;
    if (flock_.perceives())
        perception_.emplace(step, flock_.senses, perceptionTargetsOf(step.document, step.object));
    if (flock_.instincts.enabled)
        instincts_.emplace(flockStep);
    if (flockStep.machine)
        stateSteering_.emplace(flockStep);
    for (std::size_t i = 0; i < flock_.behaviours.size(); ++i) {
        const SteeringBehaviour& behaviour = flock_.behaviours[i];
        if (SteeringFunction steering = behaviour.weight > 0
                                            ? makeSteeringFunction(behaviour, flockStep, i)
                                            : SteeringFunction())
            stack_.push_back(
                {std::move(steering), behaviour.weight,
                 labelFor(steeringBehaviourNames()[static_cast<std::size_t>(behaviour.type)]),
                 flockStep.machine
                     ? flockStep.machine->context().compiled.findState(behaviour.state)
                     : std::nullopt});
    }
    if (!flock_.goal.empty())
        stack_.push_back({steerToGoal(flockStep), 1, "Goal"});
}

/// Updating one agent is a long dependency chain of square roots and divisions. Running each stage
/// over the whole batch lets the processor overlap several agents.
[[gnu::flatten]] void SteeringIntegrator::advance(std::span<const std::uint32_t> batch,
                                                  std::span<const std::uint32_t> upcoming,
                                                  AgentArrays& agents,
                                                  std::span<agents::AgentState> moved) const {
    const auto stage = [&](auto work) {
        std::array<decltype(work(0)), batchSize> results;
        for (std::size_t i = 0; i < batch.size(); ++i)
            results[i] = work(i);
        return results;
    };
    std::array<ai::Percepts, batchSize> seen;
    const auto boids = stage([&](std::size_t i) {
        Boid self = makeBoid(batch[i], agents[batch[i]]);
        sense(self, seen[i]);
        return self;
    });
    const auto neighbours = stage([&](std::size_t i) {
        // Neighbours in space are far apart in memory. The prefetches are spread out, since most
        // would be dropped if they were issued together.
        if (i < upcoming.size()) {
            prefetch(flockStep_.crowd[upcoming[i]]);
            prefetch(agents.animations[upcoming[i]]);
            prefetch(moved[upcoming[i]]);
        }
        return grid_.query(boids[i].position, boids[i].heading, ranges_);
    });
    const auto flocking =
        stage([&](std::size_t i) { return computeFlockingForces(boids[i], neighbours[i]); });
    const auto forces = stage([&](std::size_t i) { return combineForces(boids[i], flocking[i]); });
    const auto desired =
        stage([&](std::size_t i) { return integrateVelocity(boids[i], forces[i]); });
    const auto motions = stage([&](std::size_t i) {
        agents::FishBody* const fishBody = agents[batch[i]].fishBody;
        return fishBody ? swim(boids[i], forces[i], *fishBody)
                        : moveWithCollisions(boids[i], desired[i]);
    });

    for (std::size_t i = 0; i < batch.size(); ++i) {
        const AgentRef agent = agents[batch[i]];
        if (agent.fishBody)
            agent.animation.facing = agent.fishBody->heading();
        else
            updateAnimation(boids[i], desired[i], motions[i], agent.animation);
        moved[batch[i]] = {boids[i].id, motions[i].position, motions[i].velocity,
                           static_cast<float>(flock_.radius)};
    }
}

dynamics::KinematicState SteeringIntegrator::moveWithCollisions(const Boid& self,
                                                                const glm::dvec3& desired) const {
    const ai::AgentCollider& collider = flockStep_.collider;
    dynamics::KinematicState motion =
        flock_.walks() ? collider.walk({self.position, desired},
                                       (ledgeFallSpeed + 2 * self.maxSpeed) * seconds_)
                       : collider.move({self.position, desired});

    // A moving wall may push an agent, but not beyond its top speed.
    const double speed = glm::length(motion.velocity);
    if (const double limit = speedLimitOf(self); speed > limit)
        motion.velocity *= limit / speed;
    return motion;
}

void SteeringIntegrator::updateAnimation(const Boid& self, const glm::dvec3& desired,
                                         const dynamics::KinematicState& motion,
                                         AgentAnimation& animation) const {
    const glm::dvec3 displacement =
        flock_.walks() ? motion.velocity * seconds_ : motion.position - self.position;
    const glm::dvec3 facing = self.constrain(animation.facing);
    animation.facing =
        geometry::normalizeOr(facing + displacement / (2 * flock_.radius), self.heading);
    animation.distanceTravelled +=
        glm::length(displacement) *
        (self.activity && !self.activity->clips.empty() ? self.activity->clips.back().speed : 1);
    if (flock_.medium == Flock::Medium::Air) {
        const glm::dvec3 right = glm::cross(self.heading, {0, 1, 0});
        const double lateralAcceleration = glm::dot(desired - self.velocity, right) / seconds_;
        animation.bank += static_cast<float>(
            (flock_.banking * lateralAcceleration / standardGravity - animation.bank) *
            std::min(1.0, seconds_ / bankSmoothingSeconds));
    }
}

Boid SteeringIntegrator::makeBoid(std::size_t index, AgentRef agent) const {
    const agents::AgentState& body = flockStep_.crowd[index];
    const double strength =
        flock_.speedVariation == 0
            ? 1
            : 1 - flock_.speedVariation * random_.uniform(body.id, RandomChannel::Speed);
    const double force = flock_.maxForce > 0 ? flock_.maxForce : flock_.maxSpeed;
    Boid self{{{body.position, body.velocity},
               geometry::normalizeOr(body.velocity, agent.animation.facing),
               flock_.radius,
               flock_.maxSpeed * strength,
               force * strength / flock_.mass,
               flock_.minSpeed == 0,
               flock_.walks()},
              body.id,
              index,
              agent.memory,
              nullptr,
              agent.activity,
              strength};
    if (const ai::MoveTask* task = agent.activity ? agent.activity->task() : nullptr)
        StateSteering::applyLimits(task->action, self);
    return self;
}

void SteeringIntegrator::sense(Boid& self, ai::Percepts& seen) const {
    if (!perception_ || !self.memory)
        return;
    const agents::Viewpoint viewpoint =
        self.memory->attention.viewpointAt(self.position, self.heading);
    seen = perception_->perceive(viewpoint, self.id);
    self.seen = &seen;
    perception_->updateAttention(self.memory->attention, viewpoint, self.heading, seen, seconds_);
}

SteeringIntegrator::FlockingForces
SteeringIntegrator::computeFlockingForces(const Boid& self,
                                          const agents::NeighbourSums& neighbours) const {
    glm::dvec3 separation = neighbours.separation;
    if (neighbours.coincidentCount > 1)
        separation +=
            geometry::pointOnCap({0, 1, 0}, 180, random_.uniform(self.id, RandomChannel::Jitter),
                                 random_.uniform(self.id, RandomChannel::Azimuth));

    const glm::dvec3 toCentre =
        self.constrain(neighbours.offsetSum / std::max(neighbours.counts[2], 1.0F));
    return {agents::clampToUnitLength(self.constrain(separation)),
            agents::seekDirection(self, neighbours.velocitySum),
            agents::clampToUnitLength(toCentre * (2 / (flock_.cohesion.radius + 1e-12)))};
}

glm::dvec3 SteeringIntegrator::combineForces(const Boid& self, const FlockingForces& flocking,
                                             const ForceObserver& observer) const {
    agents::SteeringAccumulator forces(flock_.combine == Flock::CombineMode::Priority);
    const auto add = [&](std::string_view name, const glm::dvec3& steering, double weight) {
        const glm::dvec3 granted = forces.add(self.constrain(steering), weight);
        if (observer && weight > 0)
            observer(name, granted);
    };
    ai::MoveTask* const task = self.activity ? self.activity->task() : nullptr;
    if (!task || task->action.type != ai::StateMachine::Action::Type::Land)
        add("Separation", flocking.separation, flock_.separation.weight);
    if (task && stateSteering_) {
        add("State", stateSteering_->steer(self, *task), stateSteeringWeight);
        if (!StateSteering::keepsFlocking(task->action))
            return forces.total();
    }

    InstinctOutput instinct;
    if (instincts_ && self.seen && self.memory) {
        instinct = instincts_->update(self, seconds_);
        add("Instinct", instinct.force, flock_.instincts.weight);
    }
    for (const WeightedBehaviour& entry : stack_) {
        if (!entry.state || (self.activity && self.activity->machine.states.isActive(*entry.state)))
            add(entry.name, forces.isExhausted() ? glm::dvec3(0) : entry.steering(self),
                entry.weight);
    }

    add("Alignment", flocking.alignment * instinct.flockingWeight, flock_.alignment.weight);
    add("Cohesion", flocking.cohesion * instinct.flockingWeight, flock_.cohesion.weight);
    return forces.total();
}

/// The steering force only commands the muscles; the simulated water determines the motion.
dynamics::KinematicState SteeringIntegrator::swim(const Boid& self, const glm::dvec3& steering,
                                                  agents::FishBody& fishBody) const {
    const double length =
        std::max(flock_.size.lerp(random_.uniform(self.id, RandomChannel::Size)), 1e-3);
    const double timeScale =
        std::clamp(self.maxSpeed / (agents::FishBody::topSpeed * length), 1e-3, maxSwimTimeScale);
    const glm::dvec3 desired = self.velocity + steering * (self.maxSpeed * heroLookAheadSeconds);
    const double effort = std::max(glm::length(desired), flock_.minSpeed) / (self.maxSpeed + 1e-12);
    const glm::dvec3 displacement =
        length * fishBody.swim({clampClimb(geometry::normalizeOr(desired, fishBody.heading())),
                                std::min(effort, 1.0), flock_.muscleStrength},
                               seconds_ * timeScale);

    const glm::dvec3 unconstrained = displacement / seconds_;
    const dynamics::KinematicState motion =
        flockStep_.collider.move({self.position, unconstrained});
    fishBody.addVelocity((motion.velocity - unconstrained) / (length * timeScale));
    return motion;
}

/// When a state lowers an agent's top speed, the agent slows down as fast as its force allows.
double SteeringIntegrator::speedLimitOf(const Boid& self) const {
    return self.activity ? std::max(self.maxSpeed,
                                    glm::length(self.velocity) - self.maxAcceleration * seconds_)
                         : self.maxSpeed;
}

glm::dvec3 SteeringIntegrator::clampClimb(const glm::dvec3& direction) const {
    if (std::abs(direction.y) <= maxClimb_.y)
        return direction;
    return geometry::normalizeOr(geometry::horizontalPart(direction), {0, 0, -1}) * maxClimb_.x +
           glm::dvec3(0, std::copysign(maxClimb_.y, direction.y), 0);
}

glm::dvec3 SteeringIntegrator::integrateVelocity(const Boid& self,
                                                 const glm::dvec3& steering) const {
    const glm::dvec3 unconstrained = self.velocity + steering * (self.maxAcceleration * seconds_);
    glm::dvec3 direction = geometry::normalizeOr(unconstrained, self.heading);
    if (!self.climbsFreely)
        direction = clampClimb(direction);

    const double ahead = glm::dot(direction, self.heading);
    if (ahead < maxTurn_.x && glm::length(self.velocity) > freeTurnSpeedFraction * self.maxSpeed) {
        const glm::dvec3 lateral = geometry::normalizeOr(direction - self.heading * ahead,
                                                         geometry::rightOf(self.heading));
        direction = self.heading * maxTurn_.x + lateral * maxTurn_.y;
    }
    return direction * std::clamp(glm::length(unconstrained),
                                  self.canStop ? 0 : std::min(flock_.minSpeed, self.maxSpeed),
                                  speedLimitOf(self));
}

} // namespace ember::flocks
