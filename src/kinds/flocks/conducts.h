#pragma once

#include "ai/confines.h"
#include "ai/perception.h"
#include "kinds/flocks/flock.h"

namespace ember {

/// What an agent keeps in its head. Only flocks that sense or navigate have these.
struct Mind {
    Attention attention;
    Instinct instinct;
    glm::vec3 danger{0};           ///< Where it last saw a predator.
    std::vector<Journey> journeys; ///< By place in the stack of behaviours.
};

/// An agent as it decides what to do.
struct Decider : Steerer {
    std::uint64_t id = 0;
    std::size_t index = 0; ///< In its crowd.
    Mind* mind = nullptr;
    const Percepts* seen = nullptr; ///< Null unless the flock perceives.
};

/// Gives a behaviour's urge for any agent, from any thread.
using Urge = std::function<glm::dvec3(const Decider&)>;

/// What all of a flock's agents have before them in one step.
struct Situation {
    const Step& step;
    const Flock& flock;
    const std::vector<Body>& crowd;
    const Confines& confines;
};

/// Works out once what the behaviour at a `place` in the stack needs for this step. Empty if it has
/// nothing to go on.
Urge urgeFor(const Conduct& conduct, const Situation& situation, std::size_t place);

/// Towards the flock's goal, which needs no seeing.
Urge goalUrge(const Situation& situation);

} // namespace ember
