#pragma once

#include "kinds/flocks/conducts.h"

namespace ember {

/// The objects that a flock's agents look out for.
Subjects subjectsOf(const Document& document, const Object& object);

/// What an agent wants, given its intention.
struct Impulse {
    glm::dvec3 urge{0};
    double sociability = 1; ///< How much it heeds alignment and cohesion.
};

/// Turns what a flock's agents sense in one step into intentions, and those into urges.
class Drives {
public:
    explicit Drives(const Situation& situation);

    /// Updates the agent's instinct over `seconds`.
    Impulse act(const Decider& self, double seconds) const;

private:
    const Situation& situation_;
    Subjects food_;
    Subjects predators_;
    Urge wander_;
    Urge avoid_;
};

} // namespace ember
