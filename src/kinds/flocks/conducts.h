#pragma once

#include "ai/confines.h"
#include "ai/perception.h"
#include "kinds/flocks/flock.h"

namespace ember {

/// What an agent remembers between steps. Only flocks that sense or navigate store it.
struct Mind {
    Attention attention;
    Instinct instinct;
    glm::vec3 danger{0};           ///< Where a predator was last seen.
    std::vector<Journey> journeys; ///< Indexed like `Flock::behaviours`.
};

/// One agent, as the steering behaviours see it during a step.
struct Decider : Steerer {
    std::uint64_t id = 0;
    std::size_t index = 0; ///< Index into the flock's agents.
    Mind* mind = nullptr;
    const Percepts* seen = nullptr; ///< Null unless the flock perceives.
};

/// Computes one behaviour's steering force for any agent. It may be called from any thread.
using Urge = std::function<glm::dvec3(const Decider&)>;

/// The inputs that all of a flock's agents share during one step.
struct Situation {
    const Step& step;
    const Flock& flock;
    const std::vector<Body>& crowd;
    const Confines& confines;
};

/// Precomputes what a behaviour needs for this step. `stackIndex` is its index in
/// `Flock::behaviours`. The result is empty if the behaviour has no usable target.
Urge urgeFor(const Conduct& conduct, const Situation& situation, std::size_t place);

/// Seeks the flock's goal, whether or not the agent can sense it.
Urge goalUrge(const Situation& situation);

} // namespace ember
