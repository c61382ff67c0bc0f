#pragma once

#include "kinds/characters/troupe.h"

namespace ember {

/// Moves a character's actors over the ground on their errands. Any thread may ask.
class Walker {
public:
    explicit Walker(const Troupe& troupe);

    /// Steers, turns and moves it through the step. `travel` is root motion, in the world.
    void advance(Actor& actor, const glm::dvec3& travel) const;

    /// Sets it down on what is under it.
    void land(Actor& actor) const;

private:
    /// What an errand asks for.
    struct Intent {
        glm::dvec3 urge{0};
        double pace = 0;
        glm::dvec3 facing{0}; ///< Zero to face the way that it goes.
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
    bool isCarried_; ///< By keys, a path, a parent or a holder.
    double rise_;    ///< Of its anchor, over the step.
    Confines confines_;
    Navigator navigator_;
    Targets bystanders_;
};

} // namespace ember
