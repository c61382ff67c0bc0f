#include "kinds/particles/tracer.h"

namespace ember {
namespace {

/// A particle with more contacts than this in one step waits for the next step.
constexpr int mostContacts = 32;

/// A particle with this many contacts in a row without moving is wedged, and stops.
constexpr int mostStalls = 4;

/// `vector` shortened by `amount`, but never reversed.
glm::dvec3 shortened(const glm::dvec3& vector, double amount) {
    const double length = glm::length(vector);
    return length <= amount ? glm::dvec3(0) : vector * (1 - amount / length);
}

} // namespace

std::optional<glm::dvec3> Wall::inWorld(const glm::dvec3& point, double share) const {
    const auto placingOf = [&](const ObstacleShape& shape) {
        return shape.begin + (shape.end - shape.begin) * share;
    };
    const std::optional<glm::dmat4> undo =
        placings ? inverseOf(placingOf(placings->local)) : std::nullopt;
    return undo ? std::optional(transformPoint(placingOf(placings->world) * *undo, point))
                : std::nullopt;
}

Tracer::Tracer(const Step& step, const Emitter& emitter, std::span<const Wall> walls)
    : step_(step), emitter_(emitter), walls_(walls), draws_(step.document, step.object),
      stepSeconds_(toSeconds(step.whole.length())),
      shedsInFlight_(spawnsOn(emitter, Trigger::InFlight)) {}

bool Tracer::follow(Particle& particle, const glm::dvec3& push, double drag,
                    Spawner& spawner) const {
    const Interval ticks{std::max(particle.birth, step_.whole.begin),
                         std::min(particle.death, step_.until)};
    Journey journey{particle, spawner, ticks, push, drag, shareOf(ticks.begin), shareOf(ticks.end)};
    if (particle.contacts.stuckTo > 0 && walls_[particle.contacts.stuckTo - 1U].obstacle)
        ride(journey, walls_[particle.contacts.stuckTo - 1U]);
    else
        particle.contacts.stuckTo = 0;

    while (journey.now < journey.end && !journey.killed) {
        if (const std::optional<Contact> contact = fly(journey))
            meet(journey, *contact);
    }

    if (particle.death <= step_.until || journey.killed) {
        spawner.note(Trigger::Death, particle, journey.ticks.end, journey.killedAt);
        particle.death = journey.ticks.end;
    }
    return journey.contacts > 0 || particle.contacts.stuckTo > 0;
}

bool Tracer::isClear(const glm::dvec3& from, const glm::dvec3& to) const {
    const double end = shareOf(step_.until);
    return !firstContact({from, (from + to) / 2.0, to}, end, end, nullptr);
}

double Tracer::shareOf(Ticks time) const {
    return static_cast<double>(time - step_.whole.begin) /
           static_cast<double>(step_.whole.length());
}

Ticks Tracer::timeOf(const Journey& journey, double share) const {
    return std::clamp(step_.whole.begin + toTicks(share * stepSeconds_), journey.ticks.begin,
                      journey.ticks.end);
}

Motion Tracer::motionAt(const Journey& journey, double share) const {
    return Flight(journey.drag, (share - journey.now) * stepSeconds_)
        .advance(journey.particle.motion, journey.acceleration);
}

glm::dvec3 Tracer::velocityOf(const Wall& wall, const glm::dvec3& point, double share) const {
    return (wall.obstacle->carry(point, share, 1) - wall.obstacle->carry(point, share, 0)) /
           stepSeconds_;
}

std::optional<Tracer::Contact> Tracer::fly(Journey& journey) const {
    Motion landing = motionAt(journey, journey.end);
    const Wall* support = journey.support ? journey.support->wall : nullptr;
    if (const auto held = support ? support->obstacle->holdOff(journey.support->touch,
                                                               landing.position, journey.end)
                                  : std::nullopt) {
        const glm::dvec3 relative =
            landing.velocity - velocityOf(*support, held->point, journey.end);
        landing = {held->point, landing.velocity -
                                    held->normal * std::min(0.0, glm::dot(relative, held->normal))};
    }

    std::optional<Contact> contact;
    if (!walls_.empty()) {
        const glm::dvec3 halfway = motionAt(journey, (journey.now + journey.end) / 2).position;
        contact = firstContact({journey.particle.motion.position, halfway, landing.position},
                               journey.now, journey.end, support);
    }
    if (!contact) {
        moveOn(journey, journey.end, landing);
        return std::nullopt;
    }

    if (const auto stop =
            backstop(journey, *contact->wall, contact->touch.point, contact->touch.share))
        contact->touch.point = stop->touch.point;

    const Touch& touch = contact->touch;
    journey.stalls = touch.share - journey.now < 1e-9 ? journey.stalls + 1 : 0;
    moveOn(journey, touch.share, {touch.point, motionAt(journey, touch.share).velocity});
    return contact;
}

void Tracer::moveOn(Journey& journey, double share, const Motion& arrived) const {
    if (shedsInFlight_)
        journey.spawner.noteFlight(journey.particle,
                                   {timeOf(journey, journey.now), timeOf(journey, share)},
                                   [&](Ticks time) { return motionAt(journey, shareOf(time)); });
    journey.particle.motion = arrived;
    journey.now = share;
}

std::optional<Tracer::Contact> Tracer::firstContact(const Arc& arc, double from, double to,
                                                    const Wall* support) const {
    std::optional<Contact> first;
    for (const Wall& wall : walls_) {
        const auto touch =
            wall.obstacle ? wall.obstacle->sweep(arc, from, to, &wall == support) : std::nullopt;
        if (touch && (!first || touch->share < first->touch.share))
            first = {&wall, *touch};
    }
    return first;
}

std::optional<Tracer::Contact> Tracer::backstop(const Journey& journey, const Wall& pusher,
                                                const glm::dvec3& point, double share) const {
    const glm::dvec3& start = journey.particle.motion.position;
    const double speed = glm::length(velocityOf(pusher, start, journey.now));
    for (const Wall& wall : speed > 0 ? walls_ : walls_.first(0)) {
        if (!wall.obstacle || glm::length(velocityOf(wall, start, journey.now)) >= speed)
            continue;
        const std::optional<Touch> touch =
            wall.obstacle->sweep({start, (start + point) / 2.0, point}, journey.now, share, false);
        if (touch && glm::dot(wall.obstacle->carry(touch->point, touch->share, share) - point,
                              touch->normal) > skinAt(point) / 4)
            return Contact{&wall, *touch};
    }
    return std::nullopt;
}

void Tracer::meet(Journey& journey, const Contact& contact) const {
    Particle& particle = journey.particle;
    const Wall& wall = *contact.wall;
    const glm::dvec3& normal = contact.touch.normal;
    const glm::dvec3 carried = velocityOf(wall, contact.touch.point, journey.now);
    if (++journey.contacts > mostContacts || journey.stalls >= mostStalls) {
        // A crushed particle stays on the slower collider, and the faster one passes over it.
        const glm::dvec3 kept = particle.motion.velocity;
        const std::optional<Contact> stop = backstop(
            journey, wall, wall.obstacle->carry(particle.motion.position, journey.now, journey.end),
            journey.end);
        ride(journey, stop ? *stop->wall : wall);
        if (journey.stalls < mostStalls && !stop)
            particle.motion.velocity = kept;
        return;
    }

    const double resting =
        restingSpeed(std::max(0.0, -glm::dot(journey.push, normal)),
                     Flight(journey.drag, stepSeconds_).reach, skinAt(contact.touch.point));
    const glm::dvec3 relative = particle.motion.velocity - carried;
    const double arriving = -glm::dot(relative, normal);
    if (arriving < -resting)
        return; // It started too close, has been pushed out, and is moving away.

    const Ticks time = std::max(timeOf(journey, journey.now), step_.whole.begin + 1);
    const bool ends =
        emitter_.collision == Collision::Die || emitter_.collision == Collision::Stick;
    const std::optional<glm::dvec3> place = wall.inWorld(particle.motion.position, journey.now);
    if (ends || arriving > resting) {
        journey.spawner.note(Trigger::Collision, particle, time, place);
        ++particle.contacts.bounces;
    }
    if (emitter_.collision == Collision::Die) {
        journey.ticks.end = time;
        journey.killed = true;
        journey.killedAt = place;
        return;
    }

    // A bounce that would end within one step is dropped, and the particle stays on the surface.
    const double bounce =
        emitter_.collision == Collision::Bounce
            ? arriving * wall.restitution *
                  draws_.within(emitter_.bounciness, particle.id, Draw::Bounciness)
            : 0;
    const double leaving = arriving > resting && 2 * bounce > resting ? bounce : 0;
    particle.motion.velocity =
        carried + normal * leaving +
        shortened(squareTo(relative, normal), wall.friction * (std::max(arriving, 0.0) + leaving));
    if (leaving > 0) {
        journey.acceleration = journey.push;
        journey.support.reset();
        return;
    }

    particle.contacts.landedAge =
        std::min(particle.contacts.landedAge, static_cast<float>(toSeconds(time - particle.birth)));
    if (emitter_.collision == Collision::Stick) {
        particle.contacts.stuckTo = static_cast<std::uint16_t>(&wall - walls_.data() + 1);
        ride(journey, wall);
    } else {
        slide(journey, contact, carried);
    }
}

void Tracer::slide(Journey& journey, const Contact& contact, const glm::dvec3& carried) const {
    const std::optional<Contact> earlier = std::exchange(journey.support, contact);
    const Flight flight(journey.drag, (journey.end - journey.now) * stepSeconds_);
    if (flight.reach <= 0)
        return;

    // Find the velocity that friction leaves at the end, and the acceleration that leads there.
    Motion& motion = journey.particle.motion;
    const glm::dvec3& normal = contact.touch.normal;
    const glm::dvec3 unheld = flight.advance(motion, journey.push).velocity - carried;
    const double pressed = -glm::dot(unheld, normal);
    glm::dvec3 held = pressed > 0
                          ? shortened(squareTo(unheld, normal), contact.wall->friction * pressed)
                          : unheld;

    // A particle held by friction takes the surface's velocity at once, or it would creep off a
    // turntable.
    if (held == glm::dvec3(0) && carried != glm::dvec3(0))
        motion.velocity = carried;

    // Between two surfaces, only the crease is left to move along.
    if (earlier && glm::dot(motion.velocity - carried + held, earlier->touch.normal) < 0) {
        const glm::dvec3 crease = glm::cross(earlier->touch.normal, normal);
        if (const double squared = glm::dot(crease, crease); squared > 1e-6) {
            motion.velocity =
                carried + crease * (glm::dot(motion.velocity - carried, crease) / squared);
            held = crease * (glm::dot(held, crease) / squared);
        }
    }
    journey.acceleration = (carried + held - motion.velocity * flight.decay) / flight.reach;
}

void Tracer::ride(Journey& journey, const Wall& wall) const {
    Motion& motion = journey.particle.motion;
    motion.velocity = velocityOf(wall, motion.position, journey.now);
    journey.acceleration = motion.velocity * journey.drag;
    moveOn(journey, journey.end,
           {motion.position + motion.velocity * ((journey.end - journey.now) * stepSeconds_),
            motion.velocity});
}

} // namespace ember
