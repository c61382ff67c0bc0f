#include "kinds/particles/emitter_space.h"

#include "core/portable_math.h"

namespace ember {
namespace {

constexpr Ticks briefly = ticksPerSecond / 10'000;

} // namespace

EmitterSpace::EmitterSpace(const Moment& moment)
    : emitter_(moment.object.stored<Emitter>()), draws_(moment.document, moment.object),
      isLocal_(emitter_.space == Space::Local), placing_(placing(moment)) {
    const Ticks before = moment.time - briefly;
    if (isLocal_ && moves(moment.document, moment.object) &&
        !jumpsWithin(moment.document, moment.object, {before, moment.time}))
        velocities_ =
            (placing_ - placing({moment.document, moment.object, before})) / toSeconds(briefly);
}

glm::dmat4 EmitterSpace::placing(const Moment& moment) {
    if (moment.object.stored<Emitter>().space == Space::World)
        return glm::dmat4(1);
    const Pose pose = rigidPose(moment.document, moment.object, moment.time);
    glm::dmat4 matrix = glm::mat4_cast(pose.orientation);
    matrix[3] = pose.matrix[3];
    return matrix;
}

Motion EmitterSpace::fromLocal(const Particle& particle, Ticks when) const {
    const auto distanceAt = [&](Ticks time) {
        return draws_.along(emitter_.distanceOverLife, particle.lifeAt(time), particle.id,
                            Draw::Distance);
    };
    const double distance = distanceAt(when);
    const double widening = (distanceAt(when + briefly) - distance) / toSeconds(briefly);
    const double turnsPerSecond = draws_.within(emitter_.orbit, particle.id, Draw::Orbit) / 360;
    const portable::SinCos turn =
        portable::sinCosTurns(turnsPerSecond * toSeconds(when - particle.birth));
    const glm::dmat3 orbit{turn.cos, 0, -turn.sin, 0, 1, 0, turn.sin, 0, turn.cos};

    const Motion& own = particle.motion;
    const glm::dvec3 spread(distance, 1, distance);
    const glm::dvec3 position = orbit * (own.position * spread);
    const glm::dvec3 velocity =
        orbit * (own.velocity * spread + own.position * glm::dvec3(widening, 0, widening)) +
        glm::cross(glm::dvec3(0, 2 * portable::pi * turnsPerSecond, 0), position);
    return {transformPoint(placing_, position),
            glm::dmat3(placing_) * velocity + transformPoint(velocities_, position)};
}

} // namespace ember
