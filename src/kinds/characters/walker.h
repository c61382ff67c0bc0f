#pragma once

#include "kinds/characters/troupe.h"

namespace ember {

/// Moves a character's actors over the ground to carry out their move tasks. It is thread-safe.
class Walker {
public:
    explicit Walker(const Troupe& troupe);

    /// Steers, turns and moves the actor through the step. `rootMotion` is in world space.
    void advance(Actor& actor, const glm::dvec3& travel) const;

    /// Drops the actor onto the surface beneath it.
    void land(Actor& actor) const;

private:
    /// The movement that a task asks for in this step.
    struct Intent {
        glm::dvec3 urge{0};
        double pace = 0;
        glm::dvec3 facing{0}; ///< Zero to face the direction of travel.
    };

    void takeDirections(Actor& actor) const;
    Intent intentOf(const Actor& actor, Errand& errand, Steerer self) const;
    Intent walkTo(const Actor& actor, Errand& errand, const Steerer& self) const;
    Intent patrol(Errand& errand, const Steerer& self) const;
    glm::dvec3 steer(const Actor& actor, const Machine::Action& action, const Steerer& self) const;
    void turn(Actor& actor, const glm::dvec3& towards) const;

    const Troupe& troupe_;
    const Character& character_;
    double seconds_;
    bool isCarried_; ///< Whether keys, a path, a parent or an attachment move it.
    double rise_;    ///< How far the anchor rises during the step.
    Confines confines_;
    Navigator navigator_;
    Targets bystanders_;
};

} // namespace ember
