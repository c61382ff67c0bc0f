#pragma once

#include "algo/dynamics/lanes.h"

#include <functional>

namespace ember {

enum class Integrator {
    /// Reads the forces once, half a step on, and flies under them exactly. It is symplectic and
    /// of second order, and exact for steady gravity and drag.
    Leapfrog,
    Euler,
    SymplecticEuler,
    Midpoint,
    RungeKutta,
};

using PullsOn = std::function<void(const Motions& motions, Pulls& pulls)>;

/// Moves each body on by its own number of `seconds`. `to` gets its velocity, and its displacement
/// in place of its position, which would lose digits far from the origin.
///
/// `pulls` is left with a push and a linear drag that may stand for the whole step.
void integrate(Integrator method, const PullsOn& pullsOn, const Motions& from, const Lane& seconds,
               Motions& to, Pulls& pulls);

/// Turns the displacements in `to` into positions.
void addStartingPositions(const Motions& from, Motions& to);

} // namespace ember
