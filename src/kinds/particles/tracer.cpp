#include "kinds/particles/tracer.h"

#include "core/hash.h"

namespace ember {
namespace {

/// A particle wedged so that it meets more surfaces than this in one step stops where it is.
constexpr int mostContacts = 12;

/// Bounds the memory of a runaway; no emitter could take in more than this anyway.
constexpr std::size_t mostEvents = 2'000'000;

glm::vec4 planeOf(const Panel& panel) {
    return {panel.normal(), -glm::dot(panel.normal(), panel.centre)};
}

/// `vector` shortened by `amount`, but never reversed.
glm::dvec3 shortened(const glm::dvec3& vector, double amount) {
    const double length = glm::length(vector);
    return length <= amount ? glm::dvec3(0) : vector * (1 - amount / length);
}

} // namespace

Tracer::Tracer(const Step& step, int generation)
    : step_(step), emitter_(step.object.stored<Emitter>()),
      stepSeconds_(toSeconds(step.whole.length())), generation_(generation) {
    if (emitter_.collision != Collision::None)
        colliders_ = step.surroundings.colliders;
}

FreeFlight Tracer::freeFlight() const {
    const glm::dvec3& acceleration = step_.surroundings.acceleration;
    const double seconds = toSeconds(step_.until - step_.whole.begin);
    const Flight flight(step_.surroundings.drag, seconds);
    FreeFlight free{static_cast<float>(flight.decay),
                    static_cast<float>(flight.reach),
                    acceleration * flight.fall,
                    acceleration * flight.reach,
                    {}};

    // An arc strays from its chord by at most a·t²/8; twice that leaves room for drag.
    const double bulge = glm::length(acceleration) * seconds * seconds / 4;
    for (const Collider& collider : colliders_) {
        const double margin = bulge + 4 * std::max(collider.begin.skin(), collider.end.skin());
        free.barriers.push_back({planeOf(collider.begin), planeOf(panelAt(collider, seconds)),
                                 static_cast<float>(margin)});
    }
    return free;
}

void Tracer::follow(Particle& particle, Ticks from, std::vector<Event>& raised) const {
    const double drag = step_.surroundings.drag;
    const double end = toSeconds(std::min(step_.until, particle.death) - step_.whole.begin);
    double now = toSeconds(from - step_.whole.begin);
    Motion& motion = particle.motion;
    glm::dvec3 acceleration = step_.surroundings.acceleration;
    Contact support;

    for (int contacts = 0; now < end; ++contacts) {
        const Motion landing = Flight(drag, end - now).advance(motion, acceleration);
        Contact contact;
        if (!colliders_.empty()) {
            const Motion halfway = Flight(drag, (end - now) / 2).advance(motion, acceleration);
            contact = firstContact({motion.position, halfway.position, landing.position}, now, end,
                                   support.collider);
        }
        if (!contact.collider) {
            motion = landing;
            if (support.collider)
                placeOn(support, end, motion);
            break;
        }

        motion = Flight(drag, contact.time - now).advance(motion, acceleration);
        now = contact.time;
        placeOn(contact, now, motion);
        const Ticks time = std::clamp(step_.whole.begin + toTicks(now), from, step_.until);
        if (emitter_.collision == Collision::Die) {
            trigger(Trigger::Collision, particle, time, raised);
            particle.death = time;
            break;
        }
        if (contacts == mostContacts) {
            motion.velocity = glm::dvec3(0);
            break;
        }

        const Rebound result = rebound(contact, end - now, motion);
        acceleration = result.sliding.value_or(step_.surroundings.acceleration);
        support = result.sliding ? contact : Contact{};
        if (result.isImpact) {
            trigger(Trigger::Collision, particle, time, raised);
            ++particle.bounces;
        }
    }

    if (particle.death <= step_.until)
        trigger(Trigger::Death, particle, particle.death, raised);
}

void Tracer::trigger(Trigger on, const Particle& particle, Ticks time,
                     std::vector<Event>& raised) const {
    for (std::size_t i = 0; i < emitter_.spawns.size() && raised.size() < mostEvents; ++i) {
        const Spawn& spawn = emitter_.spawns[i];
        if (spawn.on != on || spawn.emitter.empty())
            continue;

        Hasher cause;
        cause.text(step_.object.id).value(i).value(particle.id);
        if (on == Trigger::Collision)
            cause.value(particle.bounces);
        raised.push_back({&step_.document.at(spawn.emitter), time, cause.result(), spawn.count,
                          particle.motion, generation_});
    }
}

Panel Tracer::panelAt(const Collider& collider, double time) const {
    return mix(collider.begin, collider.end, stepSeconds_ > 0 ? time / stepSeconds_ : 0);
}

Tracer::Contact Tracer::firstContact(const Arc& arc, double from, double to,
                                     const Collider* ignored) const {
    Contact first;
    for (const Collider& collider : colliders_) {
        if (&collider == ignored)
            continue;
        const auto hit = sweep(arc, panelAt(collider, from), panelAt(collider, to));
        if (!hit)
            continue;
        const double time = from + (to - from) * hit->share;
        if (!first.collider || time < first.time)
            first = {&collider, hit->front, time};
    }
    return first;
}

void Tracer::placeOn(const Contact& contact, double time, Motion& motion) const {
    const Panel panel = panelAt(*contact.collider, time);
    const glm::dvec3 outward = contact.front ? panel.normal() : -panel.normal();
    motion.position -= outward * clearance(panel, motion.position, contact.front);
}

Tracer::Rebound Tracer::rebound(const Contact& contact, double secondsLeft, Motion& motion) const {
    const Collider& collider = *contact.collider;
    const Panel panel = panelAt(collider, contact.time);
    const glm::dvec3 outward = contact.front ? panel.normal() : -panel.normal();
    const glm::dvec2 spot = panel.coordinatesOf(motion.position);
    const glm::dvec3 carried =
        (collider.end.pointAt(spot) - collider.begin.pointAt(spot)) / stepSeconds_;

    const glm::dvec3 relative = motion.velocity - carried;
    const double arriving = std::max(0.0, -glm::dot(relative, outward));
    const glm::dvec3& acceleration = step_.surroundings.acceleration;
    const double pressing = std::max(0.0, -glm::dot(acceleration, outward));

    // A hop that would be over within a step is no hop: the particle stays down.
    const bool hops = 2 * arriving * collider.restitution > pressing * stepSeconds_;
    const double leaving = hops ? arriving * collider.restitution : 0;
    const glm::dvec3 slip = shortened(relative - outward * glm::dot(relative, outward),
                                      collider.friction * (arriving + leaving));
    motion.velocity = carried + slip + outward * leaving;

    const bool isImpact = arriving > pressing * stepSeconds_ + 1e-4;
    if (hops || pressing == 0 || secondsLeft <= 0)
        return {isImpact, std::nullopt};

    // Find the velocity that friction leaves at the end, and the acceleration that leads there.
    const Flight flight(step_.surroundings.drag, secondsLeft);
    const glm::dvec3 unheld = flight.advance(motion, acceleration).velocity - carried;
    const glm::dvec3 held = shortened(unheld - outward * glm::dot(unheld, outward),
                                      collider.friction * pressing * flight.reach);
    return {isImpact, (carried + held - motion.velocity * flight.decay) / flight.reach};
}

} // namespace ember
