#pragma once

#include "kinds/particles/spawner.h"

namespace ember {

/// A collider in the emitter's simulation space.
struct Wall {
    std::unique_ptr<Obstacle> obstacle; ///< Null while the collider's scale is degenerate.
    double restitution;
    double friction;

    /// The collider's shape in world space and in simulation space. It is set only for a
    /// local-space emitter with sub-emitters.
    struct Placings {
        ObstacleShape world;
        ObstacleShape local;
    };
    std::optional<Placings> placings{};

    /// Transforms a point near the collider to world space, at a fraction of the step. Within a
    /// step the collider moves linearly and the emitter may not, so only the collider's transform
    /// keeps the point on the correct side. Empty without `shapes`.
    std::optional<glm::dvec3> inWorld(const glm::dvec3& point, double share) const;
};

/// The normal speed below which a particle counts as resting: what it would gain by falling for one
/// step and through the skin. `normalAcceleration` is into the surface, and `velocityFactor` is
/// that of a whole step's `BallisticStep`.
inline double restingSpeed(double pressing, double reach, double skin) {
    return pressing * reach + std::sqrt(2 * pressing * skin) + 1e-4;
}

/// Continuous collision for single particles, in double precision, resolving contacts in time
/// order. It handles particles near a collider, and those whose trajectory triggers sub-emitters.
class Tracer {
public:
    Tracer(const Step& step, const Emitter& emitter, std::span<const Wall> walls);

    /// Moves a particle under constant acceleration and drag, from its birth or the step's start to
    /// its death or the step's end. Returns whether it touched a collider.
    bool follow(Particle& particle, const glm::dvec3& push, double drag, Spawner& spawner) const;

    /// Whether no collider lies between two points at the end of the step.
    bool isClear(const glm::dvec3& from, const glm::dvec3& to) const;

private:
    struct Contact {
        const Wall* wall;
        Touch touch;
    };

    /// One particle's progress through the step. `now` and `end` are fractions of the step.
    struct Journey {
        Particle& particle;
        Spawner& spawner;
        Interval ticks;
        glm::dvec3 push;
        double drag;
        double now;
        double end;

        glm::dvec3 acceleration = push; ///< Includes the support's reaction.
        std::optional<Contact> support{};
        bool killed = false;
        std::optional<glm::dvec3> killedAt{}; ///< From `ParticleCollider::toWorld`.
        int contacts = 0;
        int stalls = 0; ///< Contacts in a row with no time between them.
    };

    double shareOf(Ticks time) const;
    Ticks timeOf(const Journey& journey, double share) const;
    Motion motionAt(const Journey& journey, double share) const;
    glm::dvec3 velocityOf(const Wall& wall, const glm::dvec3& point, double share) const;

    /// Advances to the next contact, or to the end of the step if there is none.
    std::optional<Contact> fly(Journey& journey) const;
    void moveOn(Journey& journey, double share, const Motion& arrived) const;
    std::optional<Contact> firstContact(const Arc& arc, double from, double to,
                                        const Wall* support) const;

    /// Finds a slower collider that `pusher` would force the particle through on its way to
    /// `point`.
    std::optional<Contact> backstop(const Journey& journey, const Wall& pusher,
                                    const glm::dvec3& point, double share) const;

    void meet(Journey& journey, const Contact& contact) const;
    void slide(Journey& journey, const Contact& contact, const glm::dvec3& carried) const;
    void ride(Journey& journey, const Wall& wall) const;

    const Step& step_;
    const Emitter& emitter_;
    std::span<const Wall> walls_;
    Draws draws_;
    double stepSeconds_;
    bool shedsInFlight_;
};

} // namespace ember
