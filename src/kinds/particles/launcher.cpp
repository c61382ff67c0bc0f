#include "kinds/particles/launcher.h"

#include "core/portable_math.h"
#include "kinds/particles/emission_shape.h"

namespace ember {

Launcher::Launcher(const Document& document, const Object& object)
    : document_(document), object_(object), draws_(document, object),
      emitter_(object.stored<Emitter>()), moves_(moves(document, object)),
      isKeyed_(object.isKeyed(Part::Settings)),
      sourceVaries_(
          emitter_.sourceForm() &&
          (moves_ || isKeyed_ || Source::varies(document, emitter_, *emitter_.sourceForm()))) {}

Particle Launcher::launch(const Birth& birth) {
    moveTo(birth.time);
    const std::uint64_t id = birth.id;
    const Spot spot = startingSpot(id);
    const double lifetime = draws_.within(emitter_.lifetime, id, Draw::Lifetime);
    Particle particle{
        id,
        {spot.position, heading(id, spot.normal) * draws_.within(emitter_.speed, id, Draw::Speed)},
        birth.time,
        birth.time + toTicks(lifetime)};
    particle.mass = static_cast<float>(draws_.within(emitter_.mass, id, Draw::Mass));
    if (emitter_.imageColors)
        particle.tint = spot.color;

    Motion& motion = particle.motion;
    if (const Event* parent = birth.parent) {
        particle.lineage = parent->source;
        motion.position += parent->motion.position - pose_.position();
        motion.velocity += parent->motion.velocity * emitter_.inheritVelocity;
        if (emitter_.inheritColor)
            particle.tint *= parent->color;
    } else if (moves_ && emitter_.inheritVelocity != 0 && emitter_.space == Space::World) {
        motion.velocity += ownVelocityAt(spot.position, birth.time) * emitter_.inheritVelocity;
    }

    if (emitter_.space == Space::Local) {
        const glm::dquat undo = glm::conjugate(pose_.orientation);
        motion = {undo * (motion.position - pose_.position()), undo * motion.velocity};
    }
    particle.heading = motion.velocity;
    motion.velocity = withinSpeedLimit(emitter_, draws_, particle, birth.time);
    return particle;
}

void Launcher::moveTo(Ticks time) {
    if (time_ == time)
        return;
    if (isKeyed_)
        object_.moveSettingsTo(time, emitter_);
    if (!time_ || isKeyed_) {
        direction_ = directionOf(emitter_.direction, {0, 1, 0});
        if (emitter_.aim != Aim::Outward && !emitter_.fan)
            cone_ = {direction_, emitter_.spread};
    }
    if (!time_ || moves_)
        pose_ = worldPose(document_, object_, time);
    if (const auto form = emitter_.sourceForm(); form && (!time_ || sourceVaries_))
        source_.emplace(document_, emitter_, *form, pose_.matrix, time);
    time_ = time;
}

Spot Launcher::startingSpot(std::uint64_t id) const {
    Spot spot = source_ ? source_->spotOf(draws_.key(), id) : spotInShape(emitter_, draws_, id);
    if (!source_)
        spot = {transformPoint(pose_.matrix, spot.position),
                pose_.orientation * (spot.normal * pose_.mirror)};

    spot.position += spot.normal * emitter_.offset;
    if (emitter_.scatter > 0) {
        const double share = portable::pow(draws_.uniform(id, Draw::ScatterDistance), 1.0 / 3);
        spot.position += pointOnCap({0, 1, 0}, 180, draws_.uniform(id, Draw::ScatterHeight),
                                    draws_.uniform(id, Draw::ScatterTurn)) *
                         (emitter_.scatter * share);
    }
    return spot;
}

glm::dvec3 Launcher::heading(std::uint64_t id, const glm::dvec3& outward) const {
    const bool isOutward = emitter_.aim == Aim::Outward;
    glm::dvec3 way =
        isOutward ? (glm::conjugate(pose_.orientation) * outward) * pose_.mirror : direction_;
    if (emitter_.fan) {
        const portable::SinCos turn = portable::sinCosTurns(
            (2 * draws_.uniform(id, Draw::ConeTurn) - 1) * emitter_.spread / 360);
        way = {way.x * turn.cos - way.y * turn.sin, way.x * turn.sin + way.y * turn.cos, way.z};
    } else if (emitter_.spread > 0) {
        const SphericalCap cone = isOutward ? SphericalCap(way, emitter_.spread) : cone_;
        way =
            cone.pointAt(draws_.uniform(id, Draw::ConeHeight), draws_.uniform(id, Draw::ConeTurn));
    }
    return pose_.orientation * (way * pose_.mirror);
}

glm::dvec3 Launcher::ownVelocityAt(const glm::dvec3& point, Ticks time) const {
    const std::optional<glm::dmat4> undo = inverseOf(pose_.matrix);
    return worldVelocity(document_, object_, undo ? transformPoint(*undo, point) : glm::dvec3(0),
                         time);
}

glm::dvec3 withinSpeedLimit(const Emitter& emitter, const Draws& draws, const Particle& particle,
                            Ticks time) {
    const glm::dvec3& velocity = particle.motion.velocity;
    if (!emitter.limitsSpeed)
        return velocity;
    const double limit = std::max(
        0.0, draws.along(emitter.speedLimit, particle.lifeAt(time), particle.id, Draw::SpeedLimit));
    const double speed = glm::length(velocity);
    return speed > limit ? velocity * (limit / speed) : velocity;
}

} // namespace ember
