#pragma once

#include "ai/confines.h"
#include "core/random.h"
#include "kinds/characters/lookout.h"
#include "kinds/characters/posing.h"

namespace ember {

/// What a character's machine and directions refer to.
Mentions mentionsOf(const Document& document, const Character& character);

/// What all of a character's actors have before them in one step.
struct Troupe {
    explicit Troupe(const Step& over);
    Troupe(const Troupe&) = delete;
    Troupe& operator=(const Troupe&) = delete;

    Pose poseOf(const Actor& actor) const { return actor.shift().appliedTo(anchor); }
    glm::dvec3 headingOf(const Actor& actor) const;
    Eye eyeOf(const Actor& actor) const;
    Target asTarget(const Actor& actor) const { return {actor.body, &step.object}; }

    /// From any part of its height.
    double gapBetween(const Actor& actor, const glm::dvec3& point) const;

    /// What an action is about: its target or tag, or else what the actor last noticed.
    std::optional<Target> aimOf(const Machine::Action& action, const Actor& actor) const;

    /// Makes an event known to its cues and reactions, though not to others.
    void announce(const ClipEvent& event, Actor& actor, std::vector<Event>& raised) const;
    void fire(const Character::Reaction& reaction, const std::string& joint, const Actor& actor,
              std::vector<Event>& raised) const;

    const Step& step;
    const Character character;
    const Physique physique;
    const Mixer mixer;
    const Puppeteer puppeteer;
    const Pose anchor;
    const double height; ///< In the world.
    const KeyedRandom whims;
    const Mentions mentions;
    const Lookout lookout;
    const Perception perception;
};

} // namespace ember
