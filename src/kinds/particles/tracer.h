#pragma once

#include "kinds/particles/emitter.h"
#include "kinds/particles/free_flight.h"
#include "sim/behaviour.h"

namespace ember {

/// Follows single particles through a step in double precision, contact by contact. It serves
/// those that the SIMD loop cannot: the newborn, the dying and any that come near a collider.
class Tracer {
public:
    /// `generation` is given to the events that the particles raise.
    Tracer(const Step& step, int generation);

    /// The same step for particles that touch nothing.
    FreeFlight freeFlight() const;

    /// Moves a particle from the time `from` to the step's end or its death, whichever is first.
    void follow(Particle& particle, Ticks from, std::vector<Event>& raised) const;

    /// Sets off the emitter's sub-emitters for one moment in a particle's life.
    void trigger(Trigger on, const Particle& particle, Ticks time,
                 std::vector<Event>& raised) const;

    bool hasSpawns() const { return !emitter_.spawns.empty(); }

private:
    /// Times inside are seconds since the step began.
    struct Contact {
        const Collider* collider = nullptr;
        bool front = true;
        double time = 0;
    };

    Panel panelAt(const Collider& collider, double time) const;
    Contact firstContact(const Arc& arc, double from, double to, const Collider* ignored) const;
    void placeOn(const Contact& contact, double time, Motion& motion) const;

    struct Rebound {
        bool isImpact; ///< It arrived faster than resting on the surface would explain.
        std::optional<glm::dvec3> sliding; ///< Its acceleration, if it stays on the surface.
    };
    Rebound rebound(const Contact& contact, double secondsLeft, Motion& motion) const;

    const Step& step_;
    const Emitter& emitter_;
    std::span<const Collider> colliders_;
    double stepSeconds_;
    int generation_;
};

} // namespace ember
