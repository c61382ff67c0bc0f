#include "kinds/particles/emitter_space.h"

#include "core/portable_math.h"

namespace ember::particles {
namespace {

constexpr Ticks derivativeTicks = ticksPerSecond / 10'000;

} // namespace

EmitterSpace::EmitterSpace(const sim::EvalContext& context)
    : emitter_(context.object.stored<Emitter>()), random_(context.document, context.object),
      isLocal_(emitter_.space == SimulationSpace::Local), localToWorld_(transformAt(context)) {
    const Ticks before = context.time - derivativeTicks;
    if (isLocal_ && sim::poseCanMove(context.document, context.object) &&
        !sim::teleportsWithin(context.document, context.object, {before, context.time}))
        velocityMatrix_ =
            (localToWorld_ - transformAt({context.document, context.object, before})) /
            toSeconds(derivativeTicks);
}

glm::dmat4 EmitterSpace::transformAt(const sim::EvalContext& context) {
    if (context.object.stored<Emitter>().space == SimulationSpace::World)
        return glm::dmat4(1);
    const sim::Pose pose = sim::rigidPose(context.document, context.object, context.time);
    glm::dmat4 matrix = glm::mat4_cast(pose.orientation);
    matrix[3] = pose.matrix[3];
    return matrix;
}

dynamics::KinematicState EmitterSpace::localToWorld(const Particle& particle, Ticks when) const {
    const auto distanceAt = [&](Ticks time) {
        return random_.sampleCurve(emitter_.distanceOverLife, particle.lifeFractionAt(time),
                                   particle.id, RandomChannel::Distance);
    };
    const double distance = distanceAt(when);
    const double distanceRate =
        (distanceAt(when + derivativeTicks) - distance) / toSeconds(derivativeTicks);
    const double turnsPerSecond =
        random_.sampleRange(emitter_.orbit, particle.id, RandomChannel::Orbit) / 360;
    const portable::SinCos angle =
        portable::sinCosTurns(turnsPerSecond * toSeconds(when - particle.birth));
    const glm::dmat3 orbit{angle.cos, 0, -angle.sin, 0, 1, 0, angle.sin, 0, angle.cos};

    const dynamics::KinematicState& local = particle.motion;
    const glm::dvec3 scale(distance, 1, distance);
    const glm::dvec3 position = orbit * (local.position * scale);
    const glm::dvec3 velocity =
        orbit *
            (local.velocity * scale + local.position * glm::dvec3(distanceRate, 0, distanceRate)) +
        glm::cross(glm::dvec3(0, 2 * portable::pi * turnsPerSecond, 0), position);
    return {geometry::transformPoint(localToWorld_, position),
            glm::dmat3(localToWorld_) * velocity +
                geometry::transformPoint(velocityMatrix_, position)};
}

} // namespace ember::particles
