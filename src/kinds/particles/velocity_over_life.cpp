#include "kinds/particles/velocity_over_life.h"

#include <algorithm>

namespace ember::particles {

bool shapesVelocityOverLife(const Emitter& emitter) {
    return !emitter.speedOverLife.staysAt(1) || !emitter.velocityXOverLife.staysAt(0) ||
           !emitter.velocityYOverLife.staysAt(0) || !emitter.velocityZOverLife.staysAt(0);
}

VelocityOverLife::VelocityOverLife(const Emitter& emitter, const ParticleRandom& random)
    : emitter_(emitter), random_(random), isUsed_(shapesVelocityOverLife(emitter)) {}

glm::dvec3 VelocityOverLife::startVelocityOf(const Particle& particle) const {
    return isUsed_ ? particle.motion.velocity * speedFactorAt(particle, particle.birth) +
                         addedVelocityAt(particle, particle.birth)
                   : particle.motion.velocity;
}

glm::dvec3 VelocityOverLife::accelerationOver(Interval step, const Particle& particle) const {
    const Ticks begin = std::max(step.begin, particle.birth);
    if (begin >= step.end)
        return glm::dvec3(0);

    const glm::dvec3 own = particle.motion.velocity - addedVelocityAt(particle, begin);
    const glm::dvec3 wanted =
        own * (speedFactorAt(particle, step.end) / speedFactorAt(particle, begin)) +
        addedVelocityAt(particle, step.end);
    return (wanted - particle.motion.velocity) / toSeconds(step.end - begin);
}

double VelocityOverLife::speedFactorAt(const Particle& particle, Ticks time) const {
    // A particle that stops must keep its direction, to move on again.
    constexpr double minSpeedFactor = 1e-3;
    return std::max(minSpeedFactor,
                    random_.sampleCurve(emitter_.speedOverLife, particle.lifeFractionAt(time),
                                        particle.id, RandomChannel::SpeedCurve));
}

glm::dvec3 VelocityOverLife::addedVelocityAt(const Particle& particle, Ticks time) const {
    const double life = particle.lifeFractionAt(time);
    return {random_.sampleCurve(emitter_.velocityXOverLife, life, particle.id,
                                RandomChannel::VelocityX),
            random_.sampleCurve(emitter_.velocityYOverLife, life, particle.id,
                                RandomChannel::VelocityY),
            random_.sampleCurve(emitter_.velocityZOverLife, life, particle.id,
                                RandomChannel::VelocityZ)};
}

model::table::PropertyTable<Emitter> velocityOverLifeTable() {
    using namespace model::table;
    return {
        curve("speed_over_life", &Emitter::speedOverLife)
            .section("Velocity over life")
            .folded()
            .within(0, 1000)
            .keywords("velocity over lifetime, speed modifier, ease")
            .help("Multiplies a particle's speed over its life."),
        curve("velocity_x_over_life", &Emitter::velocityXOverLife)
            .label("Velocity X over life")
            .unit("m/s")
            .within(-10000, 10000)
            .keywords("velocity over lifetime")
            .help("Adds to a particle's velocity along X over its life, in its simulation space."),
        curve("velocity_y_over_life", &Emitter::velocityYOverLife)
            .label("Velocity Y over life")
            .unit("m/s")
            .within(-10000, 10000)
            .keywords("velocity over lifetime")
            .help("Adds to a particle's velocity along Y over its life, in its simulation space."),
        curve("velocity_z_over_life", &Emitter::velocityZOverLife)
            .label("Velocity Z over life")
            .unit("m/s")
            .within(-10000, 10000)
            .keywords("velocity over lifetime")
            .help("Adds to a particle's velocity along Z over its life, in its simulation space."),
    };
}

} // namespace ember::particles
