#pragma once

#include "kinds/characters/walker.h"

namespace ember {

/// Advances a character's actors by one step: each is moved and animated, and then runs its state
/// machine. An actor reads only the scene's previous state, so actors can be updated in any order
/// and on any thread.
class Rehearsal {
public:
    /// The first step has zero length and only initialises the actors.
    Rehearsal(const Step& step, bool isFirst);

    const Troupe& troupe() const { return troupe_; }

    /// A crowd starts on a jittered grid.
    Actor startingActor(std::int64_t index) const;
    void advance(Actor& actor, std::vector<Event>& raised) const;
    void addVariables(Actor actor, Insight& insight) const;

private:
    std::vector<ClipEvent> move(Actor& actor) const;
    void decide(Actor& actor, const std::vector<ClipEvent>& events,
                std::vector<Event>& raised) const;
    glm::dvec3 middleOf(const Actor& actor) const;

    Troupe troupe_;
    Walker walker_;
    Scenery ground_;
    Interval over_;
    glm::dvec3 carried_; ///< The velocity that keys or a parent give the object.
    Machine machine_;
    std::optional<Wiring> wiring_;
};

} // namespace ember
