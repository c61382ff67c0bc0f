#include "kinds/flocks/boid_steering.h"

#include "core/portable_math.h"
#include "core/prefetch.h"

#include <algorithm>

namespace ember::flocks {
namespace {

constexpr double stateSteeringWeight = 2;

/// The extra speed, in m/s, at which a ground agent drops off a ledge.
constexpr double ledgeFallSpeed = 4;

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
      settings_{static_cast<float>(seconds_),
                flock_.walks(),
                static_cast<float>(flock_.radius),
                static_cast<float>(flock_.cohesion.radius),
                cosineAndSine(std::min(flock_.turnRate * seconds_, 180.0)),
                cosineAndSine(flock_.walks() ? 0 : flock_.maxClimb),
                static_cast<float>(flock_.medium == Flock::Medium::Air ? flock_.banking : 0)} {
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

void SteeringIntegrator::advance(std::size_t first, std::size_t count, AgentArrays& agents,
                                 std::span<agents::AgentState> moved) const {
    Batch batch;
    for (std::size_t done = 0; done < count; done += agents::agentBatchSize) {
        batch.columns.count = std::min(agents::agentBatchSize, count - done);
        batch.indices = std::span(order()).subspan(first + done, batch.columns.count);
        advanceBatch(first + done, batch, agents, moved);
    }
}

/// The SIMD stages of `boid_rules.h` alternate with what differs from one agent to the next.
[[gnu::flatten]] void SteeringIntegrator::advanceBatch(std::size_t first, Batch& batch,
                                                       AgentArrays& agents,
                                                       std::span<agents::AgentState> moved) const {
    auto& [indices, columns, boids, seen] = batch;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        columns.velocity.set(i, flockStep_.crowd[indices[i]].velocity);
        columns.facing.set(i, agents.animations[indices[i]].facing);
        columns.bank[i] = agents.animations[indices[i]].bank;
    }
    agents::computeHeadings(columns);
    grid_.queryBatch(first, indices.size(), columns.heading, ranges_, columns.neighbours);

    for (std::size_t i = 0; i < indices.size(); ++i) {
        // Neighbours in space are far apart in memory.
        const std::uint32_t upcoming =
            order()[std::min(first + indices.size() + i, order().size() - 1)];
        prefetch(flockStep_.crowd[upcoming]);
        prefetch(agents.animations[upcoming]);
        prefetch(moved[upcoming]);

        loadBoid(indices[i], agents[indices[i]], columns.heading.get(i), boids[i]);
        sense(boids[i], seen[i]);
        setLimits(boids[i], i, columns);
        separateIfCoincident(boids[i], i, columns.neighbours);
    }
    agents::computeFlockingForces(columns, settings_);

    for (std::size_t i = 0; i < indices.size(); ++i)
        columns.steering.set(i, combineForces(boids[i], i, columns));
    agents::integrateVelocities(columns, settings_);

    for (std::size_t i = 0; i < indices.size(); ++i) {
        const Boid& self = boids[i];
        agents::FishBody* const fishBody = agents[indices[i]].fishBody;
        const dynamics::KinematicState motion =
            fishBody ? swim(self, agents::clampToUnitLength(columns.steering.get(i)), *fishBody)
                     : moveWithCollisions(self, columns.desiredVelocity.get(i));
        moved[indices[i]] = {self.id, motion.position, motion.velocity, settings_.radius};
        columns.displacement.set(i, flock_.walks() ? motion.velocity * seconds_
                                                   : motion.position - self.position);
    }
    agents::orientBoids(columns, settings_);

    for (std::size_t i = 0; i < indices.size(); ++i) {
        const AgentRef agent = agents[indices[i]];
        if (agent.fishBody) {
            agent.animation.facing = agent.fishBody->heading();
            continue;
        }
        const bool playsClip = agent.activity && !agent.activity->clips.empty();
        agent.animation.facing = columns.facing.get(i);
        agent.animation.bank = columns.bank[i];
        agent.animation.distanceTravelled +=
            columns.distance[i] * (playsClip ? agent.activity->clips.back().speed : 1);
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
    constexpr double roundingSlack = 1 + 1e-6;
    const double squaredSpeed = glm::dot(motion.velocity, motion.velocity);
    if (const double limit = speedLimitOf(self); squaredSpeed > limit * limit * roundingSlack)
        motion.velocity *= limit / std::sqrt(squaredSpeed);
    return motion;
}

void SteeringIntegrator::loadBoid(std::size_t index, AgentRef agent, const glm::dvec3& heading,
                                  Boid& self) const {
    const agents::AgentState& body = flockStep_.crowd[index];
    const double strength =
        flock_.speedVariation == 0
            ? 1
            : 1 - flock_.speedVariation * random_.uniform(body.id, RandomChannel::Speed);
    const double force = flock_.maxForce > 0 ? flock_.maxForce : flock_.maxSpeed;
    self.position = body.position;
    self.velocity = body.velocity;
    self.heading = heading;
    self.radius = flock_.radius;
    self.maxSpeed = flock_.maxSpeed * strength;
    self.maxAcceleration = force * strength / flock_.mass;
    self.canStop = flock_.minSpeed == 0;
    self.isPlanar = flock_.walks();
    self.id = body.id;
    self.index = index;
    self.memory = agent.memory;
    self.seen = nullptr;
    self.activity = agent.activity;
    self.strength = strength;
    self.climbsFreely = false;
    if (const ai::MoveTask* task = agent.activity ? agent.activity->task() : nullptr)
        StateSteering::applyLimits(task->action, self);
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

void SteeringIntegrator::setLimits(const Boid& self, std::size_t i,
                                   agents::BoidBatch& columns) const {
    columns.maxSpeed[i] = static_cast<float>(self.maxSpeed);
    columns.maxAcceleration[i] = static_cast<float>(self.maxAcceleration);
    columns.minSpeed[i] =
        static_cast<float>(self.canStop ? 0 : std::min(flock_.minSpeed, self.maxSpeed));
    columns.speedLimit[i] = static_cast<float>(speedLimitOf(self));
    columns.canStop[i] = self.canStop ? 1 : 0;
    columns.climbsFreely[i] = self.climbsFreely ? 1 : 0;
}

void SteeringIntegrator::separateIfCoincident(const Boid& self, std::size_t i,
                                              agents::NeighbourSumColumns& neighbours) const {
    if (neighbours.coincidentCount[i] <= 1)
        return;
    const glm::vec3 push =
        geometry::pointOnCap({0, 1, 0}, 180, random_.uniform(self.id, RandomChannel::Jitter),
                             random_.uniform(self.id, RandomChannel::Azimuth));
    neighbours.separation.set(i, neighbours.separation.get(i) + push);
}

glm::dvec3 SteeringIntegrator::combineForces(const Boid& self, std::size_t i,
                                             const agents::BoidBatch& columns,
                                             const ForceObserver& observer) const {
    agents::SteeringAccumulator forces(flock_.combine == Flock::CombineMode::Priority);
    const auto add = [&](std::string_view name, const glm::dvec3& steering, double weight) {
        const glm::dvec3 granted = forces.add(self.constrain(steering), weight);
        if (observer && weight > 0)
            observer(name, granted);
    };
    ai::MoveTask* const task = self.activity ? self.activity->task() : nullptr;
    if (!task || task->action.type != ai::StateMachine::Action::Type::Land)
        add("Separation", columns.separation.get(i), flock_.separation.weight);
    if (task && stateSteering_) {
        add("State", stateSteering_->steer(self, *task), stateSteeringWeight);
        if (!StateSteering::keepsFlocking(task->action))
            return forces.sum();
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

    add("Alignment", glm::dvec3(columns.alignment.get(i)) * instinct.flockingWeight,
        flock_.alignment.weight);
    add("Cohesion", glm::dvec3(columns.cohesion.get(i)) * instinct.flockingWeight,
        flock_.cohesion.weight);
    return forces.sum();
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
    const glm::dvec2 maxClimb = settings_.maxClimb;
    if (std::abs(direction.y) <= maxClimb.y)
        return direction;
    return geometry::normalizeOr(geometry::horizontalPart(direction), {0, 0, -1}) * maxClimb.x +
           glm::dvec3(0, std::copysign(maxClimb.y, direction.y), 0);
}

} // namespace ember::flocks
