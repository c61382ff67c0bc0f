#include "kinds/particles/particle_forces.h"

#include "kinds/particles/emitter_space.h"

namespace ember::particles {

namespace {

Interval stepAround(const sim::EvalContext& context) {
    const Rate steps = context.document.stepRate();
    const std::int64_t index = steps.indexAt(context.time);
    return {steps.timeOf(index), steps.timeOf(index + 1)};
}

} // namespace

ParticleForces::ParticleForces(const sim::EvalContext& context, const Emitter& emitter,
                               const sim::Influences& influences)
    : emitter_(emitter), random_(context.document, context.object),
      velocityOverLife_(emitter, random_), time_(context.time),
      stepRate_(context.document.settings().stepRate), step_(stepAround(context)),
      massesDiffer_(hasCustomMass(context.object)),
      localToWorld_(EmitterSpace::transformAt(context)),
      gravity_(influences.gravity * glm::dmat3(localToWorld_) * emitter.gravityScale),
      drag_(influences.drag), fields_(influences.fields, localToWorld_, emitter.gravityScale) {}

std::optional<ParticleForces::UniformForce> ParticleForces::uniformForce() const {
    if (!fields_.empty() || velocityOverLife_.isUsed() || !barriers_.empty() ||
        !emitter_.dragOverLife.isConstant() || (massesDiffer_ && drag_ > 0))
        return std::nullopt;
    return UniformForce{gravity_, drag_ + emitter_.dragOverLife.min.at(0)};
}

void ParticleForces::load(const ParticlePool& pool, std::size_t first, std::size_t end,
                          ParticleBatch& batch) const {
    const std::size_t count = end - first;
    batch.states.count = count;
    batch.ids = std::span(pool.id).subspan(first, count);
    for (int axis = 0; axis < 3; ++axis) {
        std::copy_n(&pool.position[axis][first], count, batch.states.position[axis].begin());
        std::copy_n(&pool.velocity[axis][first], count, batch.states.velocity[axis].begin());
    }

    for (std::size_t i = 0; velocityOverLife_.isUsed() && i < count; ++i) {
        const Particle particle = pool.get(first + i);
        batch.lifeAcceleration.set(i, velocityOverLife_.accelerationOver(step_, particle));
        batch.addedVelocity.set(i, velocityOverLife_.addedVelocityAt(particle, step_.middle()));
        batch.speedFactor[i] =
            static_cast<float>(velocityOverLife_.speedFactorAt(particle, step_.end));
    }

    batch.inverseMass.fillFirst(count, 1);
    for (std::size_t i = 0; pool.optionalArrays.mass && i < count; ++i)
        batch.inverseMass[i] = 1 / pool.mass[first + i];

    batch.particleDrag.fillFirst(count, static_cast<float>(emitter_.dragOverLife.min.at(0)));
    for (std::size_t i = 0; !emitter_.dragOverLife.isConstant() && i < count; ++i) {
        const Particle particle{batch.ids[i], {}, pool.birth[first + i], pool.death[first + i]};
        const double drag =
            random_.sampleCurve(emitter_.dragOverLife, particle.lifeFractionAt(time_), particle.id,
                                RandomChannel::Drag);
        batch.particleDrag[i] = static_cast<float>(std::max(drag, 0.0));
    }
}

void ParticleForces::evaluate(const ParticleBatch& batch, const dynamics::KinematicBatch& states,
                              dynamics::ForceBatch& forces) const {
    dynamics::withSimd([&] {
        for (int axis = 0; axis < 3; ++axis)
            forces.acceleration[axis].fillFirst(states.count, static_cast<float>(gravity_[axis]));
        const auto drag = static_cast<float>(drag_);
        for (std::size_t i = 0; i < states.count; ++i)
            forces.drag[i] = drag * batch.inverseMass[i] + batch.particleDrag[i];
    });

    fields_.accumulate({states, batch.ids, random_.key()}, batch.inverseMass, forces);
    for (std::size_t i = 0; velocityOverLife_.isUsed() && i < states.count; ++i)
        forces.acceleration.set(i, forces.acceleration.at(i) * batch.speedFactor[i] +
                                       batch.addedVelocity.at(i) * forces.drag[i] +
                                       batch.lifeAcceleration.at(i));

    for (std::size_t i = 0; !barriers_.empty() && i < states.count; ++i) {
        const sim::ForceSample barrier =
            barrierForceAt(states.position.at(i), batch.inverseMass[i]);
        forces.acceleration.set(i, forces.acceleration.at(i) + barrier.acceleration);
        forces.drag[i] += barrier.drag;
    }
}

sim::ForceSample ParticleForces::barrierForceAt(const glm::dvec3& point, double inverseMass) const {
    // An integrated spring gains energy, and gains a lot if it turns through a large phase in one
    // step. So the stiffness is limited by the step rate, and damping removes the possible gain.
    constexpr double maxRadiansPerStep = 0.6;
    const double radiansPerSecond =
        std::min(std::sqrt(emitter_.barrierStrength * inverseMass / emitter_.barrierDistance),
                 maxRadiansPerStep * stepRate_);
    const double stiffness = radiansPerSecond * radiansPerSecond;

    const double maxDistance = emitter_.collisionRadius + emitter_.barrierDistance;
    sim::ForceSample force;
    for (const collision::Obstacle* obstacle : barriers_) {
        if (const std::optional<glm::dvec3> offset =
                obstacle->offsetFromSurface(point, maxDistance)) {
            const double depth = maxDistance - glm::length(*offset);
            force.acceleration +=
                geometry::normalizeOr(*offset, glm::dvec3(0)) * (stiffness * depth);
            force.drag +=
                static_cast<float>(stiffness * radiansPerSecond / (4 * stepRate_ * stepRate_));
        }
    }
    return force;
}

bool hasCustomMass(const model::Object& object) {
    return object.stored<Emitter>().mass != model::Range{1, 1} || object.isKeyed(&Emitter::mass);
}

} // namespace ember::particles
