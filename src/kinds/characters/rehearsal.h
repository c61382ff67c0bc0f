#pragma once

#include "kinds/characters/walker.h"

namespace ember {

/// Takes a character's actors through one step: each moves and is animated, and then decides. Each
/// is a function of the scene as it was, so they can be taken in any order, on any thread.
class Rehearsal {
public:
    /// The first step takes no time: it only sets the actors going.
    Rehearsal(const Step& step, bool isFirst);

    const Troupe& troupe() const { return troupe_; }

    /// A crowd starts in ranks, each a little out of line.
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
    glm::dvec3 carried_; ///< The velocity that its keys or its parent give it.
    Machine machine_;
    std::optional<Wiring> wiring_;
};

} // namespace ember
