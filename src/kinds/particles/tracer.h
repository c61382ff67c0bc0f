#pragma once

#include "kinds/particles/spawner.h"

namespace ember {

/// A collider in the emitter's space.
struct Wall {
    std::unique_ptr<Obstacle> obstacle; ///< Null while it is flattened away.
    double restitution;
    double friction;

    /// If the emitter spawns, and its space is its own: the collider in the world, and in that
    /// space.
    struct Placings {
        ObstacleShape world;
        ObstacleShape local;
    };
    std::optional<Placings> placings{};

    /// Within a step a wall moves straight, and the emitter may not. So only the wall can say
    /// where in the world a point beside it is, and keep it on the right side.
    std::optional<glm::dvec3> inWorld(const glm::dvec3& point, double share) const;
};

/// Resting explains any speed that one step's fall, or a fall through the skin, would give.
/// `pressing` is the acceleration into the surface, and `reach` is that of a step's `Flight`.
inline double restingSpeed(double pressing, double reach, double skin) {
    return pressing * reach + std::sqrt(2 * pressing * skin) + 1e-4;
}

/// Follows single particles through a step in double precision, contact by contact in order of
/// time. It serves those that come near a collider, and those whose way sets off sub-emitters.
class Tracer {
public:
    Tracer(const Step& step, const Emitter& emitter, std::span<const Wall> walls);

    /// Moves a particle under a steady push and drag, from its birth or the step's start to its
    /// death or the step's end. Says whether it touched anything.
    bool follow(Particle& particle, const glm::dvec3& push, double drag, Spawner& spawner) const;

    /// Whether no wall lies between two points when the step ends.
    bool isClear(const glm::dvec3& from, const glm::dvec3& to) const;

private:
    struct Contact {
        const Wall* wall;
        Touch touch;
    };

    /// One particle's way. Its times are shares of the step.
    struct Journey {
        Particle& particle;
        Spawner& spawner;
        Interval ticks;
        glm::dvec3 push;
        double drag;
        double now;
        double end;

        glm::dvec3 acceleration = push; ///< With what its support adds.
        std::optional<Contact> support{};
        bool killed = false;
        std::optional<glm::dvec3> killedAt{}; ///< As `Wall::inWorld` gives it.
        int contacts = 0;
        int stalls = 0; ///< Contacts in a row with no time between them.
    };

    double shareOf(Ticks time) const;
    Ticks timeOf(const Journey& journey, double share) const;
    Motion motionAt(const Journey& journey, double share) const;
    glm::dvec3 velocityOf(const Wall& wall, const glm::dvec3& point, double share) const;

    /// Goes as far as the next contact, or to the end if there is none.
    std::optional<Contact> fly(Journey& journey) const;
    void moveOn(Journey& journey, double share, const Motion& arrived) const;
    std::optional<Contact> firstContact(const Arc& arc, double from, double to,
                                        const Wall* support) const;

    /// A slower wall that `pusher` would shove the particle through on its way to `point`.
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
