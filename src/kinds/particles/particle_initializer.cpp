#include "kinds/particles/particle_initializer.h"

#include "core/parallel.h"
#include "core/portable_math.h"
#include "kinds/particles/emission_shape.h"
#include "kinds/particles/velocity_over_life.h"

namespace ember::particles {

ParticleInitializer::ParticleInitializer(const EmitterStep& step)
    : document_(step.document), object_(step.object), random_(step.random), settings_(object_),
      emitter_(settings_.get()), pose_(step.compiled.stillPoseIn(document_)),
      isMoving_(!pose_ && sim::poseCanMove(document_, object_)),
      isKeyed_(step.emitter.hasKeyedSettings),
      sourceVaries_(
          emitter_.pointSourceType() &&
          (isMoving_ || isKeyed_ ||
           sim::PointSource::isAnimated(document_, emitter_, *emitter_.pointSourceType()))),
      cone_(step.emitter.storedCone) {}

Particle ParticleInitializer::initialize(const Birth& birth, const sim::SurfacePoint* onSurface) {
    evaluateAt(birth.time);
    const std::uint64_t id = birth.id;
    const procedural::ScatterPoint spot = sampleStartPoint(id, onSurface);
    const double lifetime = random_.sampleRange(emitter_.lifetime, id, RandomChannel::Lifetime);
    Particle particle{
        id,
        {spot.position, sampleDirection(id, spot.normal) *
                            random_.sampleRange(emitter_.speed, id, RandomChannel::Speed)},
        birth.time,
        birth.time + toTicks(lifetime)};
    particle.mass = static_cast<float>(random_.sampleRange(emitter_.mass, id, RandomChannel::Mass));
    if (onSurface ? emitter_.surfaceColors : emitter_.imageColors)
        particle.tint = spot.color;
    if (onSurface)
        particle.motion.velocity += onSurface->velocity * emitter_.surfaceVelocity;

    dynamics::KinematicState& motion = particle.motion;
    if (const sim::Event* parent = birth.parent) {
        particle.lineage = parent->sourceHash;
        if (emitter_.alignsToNormal && parent->normal != glm::vec3(0)) {
            particle.up = parent->normal;
            const glm::dquat turn = geometry::fromToRotation({0, 1, 0}, particle.up);
            motion = {pose_->position() + turn * (motion.position - pose_->position()),
                      turn * motion.velocity};
        }
        motion.position += parent->motion.position - pose_->position();
        motion.velocity += parent->motion.velocity * emitter_.inheritVelocity;
        if (emitter_.inheritColor)
            particle.tint *= parent->color;
    } else if (isMoving_ && emitter_.inheritVelocity != 0 &&
               emitter_.space == SimulationSpace::World) {
        motion.velocity += emitterVelocityAt(spot.position, birth.time) * emitter_.inheritVelocity;
    }

    if (emitter_.space == SimulationSpace::Local) {
        const glm::dquat toLocal = glm::conjugate(pose_->orientation);
        motion = {toLocal * (motion.position - pose_->position()), toLocal * motion.velocity};
    }
    particle.heading = motion.velocity;
    motion.velocity = VelocityOverLife(emitter_, random_).startVelocityOf(particle);
    motion.velocity = clampToSpeedLimit(emitter_, random_, particle, birth.time);
    return particle;
}

void ParticleInitializer::evaluateAt(Ticks time) {
    if (time_ == time)
        return;
    settings_.seek(time);
    if (isKeyed_)
        cone_ = LaunchCone(emitter_);
    if (!pose_ || isMoving_)
        pose_ = &movedPose_.emplace(sim::worldPose(document_, object_, time));
    if (const auto sourceType = emitter_.pointSourceType();
        sourceType && !emitter_.emitsFromObject() && (!time_ || sourceVaries_))
        source_.emplace(document_, emitter_, *sourceType, pose_->matrix, time);
    time_ = time;
}

procedural::ScatterPoint
ParticleInitializer::sampleStartPoint(std::uint64_t id, const sim::SurfacePoint* onSurface) const {
    procedural::ScatterPoint spot;
    if (onSurface)
        spot = *onSurface;
    else
        spot = source_ ? source_->samplePoint(random_.key(), id)
                       : sampleEmitterShape(emitter_, random_, id);
    if (!source_ && !onSurface)
        spot = {geometry::transformPoint(pose_->matrix, spot.position),
                pose_->orientation * (spot.normal * pose_->scaleSigns)};

    spot.position += spot.normal * emitter_.offset;
    if (emitter_.scatter > 0) {
        const double fraction =
            portable::pow(random_.uniform(id, RandomChannel::ScatterDistance), 1.0 / 3);
        spot.position +=
            geometry::pointOnCap({0, 1, 0}, 180, random_.uniform(id, RandomChannel::ScatterHeight),
                                 random_.uniform(id, RandomChannel::ScatterAzimuth)) *
            (emitter_.scatter * fraction);
    }
    return spot;
}

glm::dvec3 ParticleInitializer::sampleDirection(std::uint64_t id, const glm::dvec3& outward) const {
    const bool isOutward = emitter_.directionMode == DirectionMode::Outward;
    glm::dvec3 direction = isOutward
                               ? (glm::conjugate(pose_->orientation) * outward) * pose_->scaleSigns
                               : cone_.direction;
    if (emitter_.fan) {
        const portable::SinCos angle = portable::sinCosTurns(
            (2 * random_.uniform(id, RandomChannel::ConeAzimuth) - 1) * emitter_.spread / 360);
        direction = {direction.x * angle.cos - direction.y * angle.sin,
                     direction.x * angle.sin + direction.y * angle.cos, direction.z};
    } else if (emitter_.spread > 0) {
        const geometry::SphericalCap cone =
            isOutward ? geometry::SphericalCap(direction, emitter_.spread) : cone_.cap;
        direction = cone.pointAt(random_.uniform(id, RandomChannel::ConeHeight),
                                 random_.uniform(id, RandomChannel::ConeAzimuth));
    }
    return pose_->orientation * (direction * pose_->scaleSigns);
}

glm::dvec3 ParticleInitializer::emitterVelocityAt(const glm::dvec3& point, Ticks time) const {
    const std::optional<glm::dmat4> toLocal = geometry::tryInverse(pose_->matrix);
    return sim::worldVelocity(document_, object_,
                              toLocal ? geometry::transformPoint(*toLocal, point) : glm::dvec3(0),
                              time);
}

glm::dvec3 clampToSpeedLimit(const Emitter& emitter, const ParticleRandom& random,
                             const Particle& particle, Ticks time) {
    const glm::dvec3& velocity = particle.motion.velocity;
    if (!emitter.limitsSpeed)
        return velocity;
    const double limit =
        std::max(0.0, random.sampleCurve(emitter.speedLimit, particle.lifeFractionAt(time),
                                         particle.id, RandomChannel::SpeedLimit));
    const double speed = glm::length(velocity);
    return speed > limit ? velocity * (limit / speed) : velocity;
}

std::vector<sim::SurfacePoint> placeBirthsOnSurface(const EmitterStep& step,
                                                    std::vector<Birth>& births) {
    constexpr std::size_t grain = 256;
    using Region = sim::SurfaceSource::Region;
    const auto& emitter = step.emitter.stored;
    const Region onFaces = emitter.atDissolveFront ? Region::DissolveFront : Region::Surface;
    const sim::SurfaceSource source(step, step.document.at(emitter.mesh),
                                    emitter.shape == EmitterShape::Vertices ? Region::Vertices
                                                                            : onFaces);
    const std::uint64_t owner = step.random.key();

    std::vector<std::optional<sim::SurfacePoint>> found(births.size());
    forEachChunk(births.size(), grain, [&](Chunk chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            found[i] = source.sample(mixBits(hashCombine(owner, births[i].id)), births[i].time);
    });

    std::vector<sim::SurfacePoint> points;
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (const std::optional<sim::SurfacePoint>& point = found[i]) {
            births[points.size()] = births[i];
            points.push_back(*point);
        }
    }
    births.resize(points.size());
    return points;
}

} // namespace ember::particles
