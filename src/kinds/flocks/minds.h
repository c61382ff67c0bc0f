#pragma once

#include "kinds/flocks/conducts.h"

namespace ember {

/// The objects that a flock's agents look out for.
Subjects subjectsOf(const Document& document, const Object& object);

/// The steering that an agent's current intention asks for.
struct Impulse {
    glm::dvec3 urge{0};
    double sociability = 1; ///< Scales alignment and cohesion.
};

/// The artificial fish model: turns what agents sense into intentions, and intentions into steering
/// forces.
class Drives {
public:
    explicit Drives(const Situation& situation);

    /// Advances the agent's hunger, fear and libido by `seconds`, and steers by its new intention.
    Impulse act(const Decider& self, double seconds) const;

private:
    const Situation& situation_;
    Subjects food_;
    Subjects predators_;
    Urge wander_;
    Urge avoid_;
};

} // namespace ember
