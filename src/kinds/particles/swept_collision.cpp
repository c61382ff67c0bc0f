#include "kinds/particles/swept_collision.h"

namespace ember::particles {
namespace {

/// A particle with more contacts than this in one step waits for the next step.
constexpr int maxContactsPerStep = 32;

/// A particle with this many contacts in a row without moving is wedged, and stops.
constexpr int maxStalledContacts = 4;

/// `vector` shortened by `amount`, but never reversed.
glm::dvec3 shortened(const glm::dvec3& vector, double amount) {
    const double length = glm::length(vector);
    return length <= amount ? glm::dvec3(0) : vector * (1 - amount / length);
}

} // namespace

SweptCollision::SweptCollision(const sim::Step& step, const Emitter& emitter,
                               const ParticleColliders& colliders)
    : step_(step), emitter_(emitter), colliders_(colliders), random_(step.document, step.object),
      stepSeconds_(toSeconds(step.interval.length())),
      emitsInFlight_(hasSubEmitterOn(emitter, SubEmitterTrigger::InFlight)) {}

bool SweptCollision::advance(Particle& particle, const glm::dvec3& externalAcceleration,
                             double drag, SubEmitterQueue& eventQueue, ImpactLog& impacts) const {
    const Interval ticks{std::max(particle.birth, step_.interval.begin),
                         std::min(particle.death, step_.until)};
    SweepState state{particle,
                     eventQueue,
                     impacts,
                     ticks,
                     externalAcceleration,
                     drag,
                     stepFractionOf(ticks.begin),
                     stepFractionOf(ticks.end)};
    // A game can take away the collider that a particle is stuck to.
    if (particle.contacts.stuckTo > 0 && particle.contacts.stuckTo <= colliders_.all().size() &&
        colliders_.all()[particle.contacts.stuckTo - 1U].obstacle)
        moveWithCollider(state, colliders_.all()[particle.contacts.stuckTo - 1U]);
    else
        particle.contacts.stuckTo = 0;

    while (state.now < state.end && !state.killed) {
        if (const std::optional<Contact> contact = advanceToContact(state))
            resolveContact(state, *contact);
    }

    if (particle.death <= step_.until || state.killed) {
        eventQueue.record(SubEmitterTrigger::Death, particle, state.ticks.end, state.killedAt);
        particle.death = state.ticks.end;
    }
    return state.contacts > 0 || particle.contacts.stuckTo > 0;
}

bool SweptCollision::isClear(const glm::dvec3& from, const glm::dvec3& to) const {
    const double end = stepFractionOf(step_.until);
    return !firstContact({from, (from + to) / 2.0, to}, end, end, nullptr);
}

double SweptCollision::stepFractionOf(Ticks time) const {
    return static_cast<double>(time - step_.interval.begin) /
           static_cast<double>(step_.interval.length());
}

Ticks SweptCollision::timeOf(const SweepState& state, double fraction) const {
    return std::clamp(step_.interval.begin + toTicks(fraction * stepSeconds_), state.ticks.begin,
                      state.ticks.end);
}

dynamics::KinematicState SweptCollision::motionAt(const SweepState& state, double fraction) const {
    return dynamics::BallisticStep(state.drag, (fraction - state.now) * stepSeconds_)
        .advance(state.particle.motion, state.acceleration);
}

glm::dvec3 SweptCollision::velocityOf(const ParticleCollider& collider, const glm::dvec3& point,
                                      double fraction) const {
    return (collider.obstacle->transportPoint(point, fraction, 1) -
            collider.obstacle->transportPoint(point, fraction, 0)) /
           stepSeconds_;
}

std::optional<SweptCollision::Contact> SweptCollision::advanceToContact(SweepState& state) const {
    dynamics::KinematicState endState = motionAt(state, state.end);
    const ParticleCollider* support = state.support ? state.support->collider : nullptr;
    if (const auto resolved = support ? support->obstacle->resolvePenetration(
                                            state.support->hit, endState.position, state.end)
                                      : std::nullopt) {
        const glm::dvec3 relative =
            endState.velocity - velocityOf(*support, resolved->point, state.end);
        endState = {resolved->point,
                    endState.velocity -
                        resolved->normal * std::min(0.0, glm::dot(relative, resolved->normal))};
    }

    std::optional<Contact> contact;
    if (!colliders_.all().empty()) {
        const glm::dvec3 halfway = motionAt(state, (state.now + state.end) / 2).position;
        contact = firstContact({state.particle.motion.position, halfway, endState.position},
                               state.now, state.end, support);
    }
    if (!contact) {
        advanceTo(state, state.end, endState);
        return std::nullopt;
    }

    if (const auto stop = findBlockingCollider(state, *contact->collider, contact->hit.point,
                                               contact->hit.fraction))
        contact->hit.point = stop->hit.point;

    const collision::SurfaceContact& hit = contact->hit;
    state.stalls = hit.fraction - state.now < 1e-9 ? state.stalls + 1 : 0;
    advanceTo(state, hit.fraction, {hit.point, motionAt(state, hit.fraction).velocity});
    return contact;
}

void SweptCollision::advanceTo(SweepState& state, double fraction,
                               const dynamics::KinematicState& arrived) const {
    if (emitsInFlight_)
        state.eventQueue.recordFlight(
            state.particle, {timeOf(state, state.now), timeOf(state, fraction)},
            [&](Ticks time) { return motionAt(state, stepFractionOf(time)); });
    state.particle.motion = arrived;
    state.now = fraction;
}

std::optional<SweptCollision::Contact>
SweptCollision::firstContact(const collision::ParabolicArc& arc, double from, double to,
                             const ParticleCollider* support) const {
    geometry::Bounds reach;
    if (colliders_.areMany()) {
        // A parabola stays within its end points and its control point.
        for (const glm::dvec3& point : {arc[0], arc[2], 2.0 * arc[1] - (arc[0] + arc[2]) / 2.0})
            reach.add(point);
    }

    std::optional<Contact> first;
    colliders_.forEachNear(reach, [&](const ParticleCollider& collider) {
        const auto hit = collider.obstacle->sweep(arc, from, to, &collider == support);
        if (hit && (!first || std::pair(hit->fraction, &collider) <
                                  std::pair(first->hit.fraction, first->collider)))
            first = {&collider, *hit};
    });
    return first;
}

std::optional<SweptCollision::Contact>
SweptCollision::findBlockingCollider(const SweepState& state, const ParticleCollider& pusher,
                                     const glm::dvec3& point, double fraction) const {
    const glm::dvec3& start = state.particle.motion.position;
    const double speed = glm::length(velocityOf(pusher, start, state.now));
    for (const ParticleCollider& collider :
         speed > 0 ? colliders_.all() : colliders_.all().first(0)) {
        if (!collider.obstacle || glm::length(velocityOf(collider, start, state.now)) >= speed)
            continue;
        const std::optional<collision::SurfaceContact> hit = collider.obstacle->sweep(
            {start, (start + point) / 2.0, point}, state.now, fraction, false);
        if (hit &&
            glm::dot(collider.obstacle->transportPoint(hit->point, hit->fraction, fraction) - point,
                     hit->normal) > collision::skinWidthAt(point) / 4)
            return Contact{&collider, *hit};
    }
    return std::nullopt;
}

void SweptCollision::resolveContact(SweepState& state, const Contact& contact) const {
    Particle& particle = state.particle;
    const ParticleCollider& collider = *contact.collider;
    const glm::dvec3& normal = contact.hit.normal;
    const glm::dvec3 surfaceVelocity = velocityOf(collider, contact.hit.point, state.now);
    if (++state.contacts > maxContactsPerStep || state.stalls >= maxStalledContacts) {
        // A crushed particle stays on the slower collider, and the faster one passes over it.
        const glm::dvec3 kept = particle.motion.velocity;
        const std::optional<Contact> stop = findBlockingCollider(
            state, collider,
            collider.obstacle->transportPoint(particle.motion.position, state.now, state.end),
            state.end);
        moveWithCollider(state, stop ? *stop->collider : collider);
        if (state.stalls < maxStalledContacts && !stop)
            particle.motion.velocity = kept;
        return;
    }

    const double restThreshold =
        restingSpeed(std::max(0.0, -glm::dot(state.externalAcceleration, normal)),
                     dynamics::BallisticStep(state.drag, stepSeconds_).velocityFactor,
                     collision::skinWidthAt(contact.hit.point));
    const glm::dvec3 relative = particle.motion.velocity - surfaceVelocity;
    const double impactSpeed = -glm::dot(relative, normal);
    if (impactSpeed < -restThreshold)
        return; // It started too close, has been pushed out, and is moving away.

    const Ticks time = std::max(timeOf(state, state.now), step_.interval.begin + 1);
    const bool ends =
        emitter_.collision == Collision::Die || emitter_.collision == Collision::Stick;
    const std::optional<glm::dvec3> worldPosition =
        collider.toWorld(particle.motion.position, state.now);
    if (ends || impactSpeed > restThreshold) {
        state.eventQueue.record(SubEmitterTrigger::Collision, particle, time, worldPosition,
                                normal);
        state.impacts.add({particle, time, normal,
                           static_cast<std::size_t>(&collider - colliders_.all().data())});
        ++particle.contacts.bounces;
    }
    if (emitter_.collision == Collision::Die) {
        state.ticks.end = time;
        state.killed = true;
        state.killedAt = worldPosition;
        return;
    }

    // A bounce that would end within one step is dropped, and the particle stays on the surface.
    const double bounce =
        emitter_.collision == Collision::Bounce
            ? impactSpeed * collider.restitution *
                  random_.sampleRange(emitter_.bounciness, particle.id, RandomChannel::Bounciness)
            : 0;
    const double exitSpeed = impactSpeed > restThreshold && 2 * bounce > restThreshold ? bounce : 0;
    particle.motion.velocity =
        surfaceVelocity + normal * exitSpeed +
        shortened(geometry::projectOnPlane(relative, normal),
                  collider.friction * (std::max(impactSpeed, 0.0) + exitSpeed));
    if (exitSpeed > 0) {
        state.acceleration = state.externalAcceleration;
        state.support.reset();
        return;
    }

    particle.contacts.landedAge =
        std::min(particle.contacts.landedAge, static_cast<float>(toSeconds(time - particle.birth)));
    if (emitter_.collision == Collision::Stick) {
        particle.contacts.stuckTo =
            static_cast<std::uint16_t>(&collider - colliders_.all().data() + 1);
        moveWithCollider(state, collider);
    } else {
        slide(state, contact, surfaceVelocity);
    }
}

void SweptCollision::slide(SweepState& state, const Contact& contact,
                           const glm::dvec3& surfaceVelocity) const {
    const std::optional<Contact> earlier = std::exchange(state.support, contact);
    const dynamics::BallisticStep ballistic(state.drag, (state.end - state.now) * stepSeconds_);
    if (ballistic.velocityFactor <= 0)
        return;

    // Find the velocity that friction leaves at the end, and the acceleration that leads there.
    dynamics::KinematicState& motion = state.particle.motion;
    const glm::dvec3& normal = contact.hit.normal;
    const glm::dvec3 freeVelocity =
        ballistic.advance(motion, state.externalAcceleration).velocity - surfaceVelocity;
    const double normalSpeed = -glm::dot(freeVelocity, normal);
    glm::dvec3 slideVelocity = normalSpeed > 0
                                   ? shortened(geometry::projectOnPlane(freeVelocity, normal),
                                               contact.collider->friction * normalSpeed)
                                   : freeVelocity;

    // A particle held by friction takes the surface's velocity at once, or it would creep off a
    // turntable.
    if (slideVelocity == glm::dvec3(0) && surfaceVelocity != glm::dvec3(0))
        motion.velocity = surfaceVelocity;

    // Between two surfaces, only the crease is left to move along.
    if (earlier &&
        glm::dot(motion.velocity - surfaceVelocity + slideVelocity, earlier->hit.normal) < 0) {
        const glm::dvec3 crease = glm::cross(earlier->hit.normal, normal);
        if (const double squared = glm::dot(crease, crease); squared > 1e-6) {
            motion.velocity =
                surfaceVelocity +
                crease * (glm::dot(motion.velocity - surfaceVelocity, crease) / squared);
            slideVelocity = crease * (glm::dot(slideVelocity, crease) / squared);
        }
    }
    state.acceleration =
        (surfaceVelocity + slideVelocity - motion.velocity * ballistic.velocityDecay) /
        ballistic.velocityFactor;
}

void SweptCollision::moveWithCollider(SweepState& state, const ParticleCollider& collider) const {
    dynamics::KinematicState& motion = state.particle.motion;
    motion.velocity = velocityOf(collider, motion.position, state.now);
    state.acceleration = motion.velocity * state.drag;
    advanceTo(state, state.end,
              {motion.position + motion.velocity * ((state.end - state.now) * stepSeconds_),
               motion.velocity});
}

} // namespace ember::particles
