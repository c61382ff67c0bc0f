#pragma once

#include "algo/steering.h"
#include "kinds/flocks/confines.h"

namespace ember {

/// An agent as it decides what to do.
struct Decider : Steerer {
    std::uint64_t id = 0;
    std::size_t index = 0; ///< In its crowd.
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

/// Works out once what the behaviour needs for this step. Empty if it has nothing to go on.
Urge urgeFor(const Conduct& conduct, const Situation& situation);

} // namespace ember
