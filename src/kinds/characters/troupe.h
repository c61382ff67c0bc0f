#pragma once

#include "ai/confines.h"
#include "core/random.h"
#include "kinds/characters/lookout.h"
#include "kinds/characters/posing.h"

namespace ember {

/// The objects and events that a character's state machine and overrides refer to.
Mentions mentionsOf(const Document& document, const Character& character);

/// The read-only data that all of a character's actors share during one step.
struct Troupe {
    explicit Troupe(const Step& over);
    Troupe(const Troupe&) = delete;
    Troupe& operator=(const Troupe&) = delete;

    Pose poseOf(const Actor& actor) const { return actor.shift().appliedTo(anchor); }
    glm::dvec3 headingOf(const Actor& actor) const;
    Eye eyeOf(const Actor& actor) const;
    Target asTarget(const Actor& actor) const { return {actor.body, &step.object}; }

    /// Measured from the nearest point on the actor's vertical axis, between feet and head.
    double gapBetween(const Actor& actor, const glm::dvec3& point) const;

    /// The nearest match for the action's target or tag, or else what the actor last perceived.
    std::optional<Target> aimOf(const Machine::Action& action, const Actor& actor) const;

    /// Records when the event was first sent and fires its emitter triggers. Other actors do not
    /// receive it.
    void announce(const ClipEvent& event, Actor& actor, std::vector<Event>& raised) const;
    void fire(const Character::Reaction& reaction, const std::string& joint, const Actor& actor,
              std::vector<Event>& raised) const;

    const Step& step;
    const Character character;
    const Physique physique;
    const Mixer mixer;
    const Puppeteer puppeteer;
    const Pose anchor;
    const double height; ///< In world space.
    const KeyedRandom whims;
    const Mentions mentions;
    const Lookout lookout;
    const Perception perception;
};

} // namespace ember
