#pragma once

#include "algo/dynamics/lanes.h"

#include <functional>

namespace ember {

/// A numerical integration method.
enum class Integrator {
    /// Evaluates the forces once, at the half step, and solves the motion under them exactly. It is
    /// symplectic, second order, and exact for constant gravity and drag.
    Leapfrog,
    Euler,
    SymplecticEuler,
    Midpoint,
    RungeKutta,
};

/// Computes the forces on a batch of bodies in the given states.
using PullsOn = std::function<void(const Motions& motions, Pulls& pulls)>;

/// Advances each body by its own number of `seconds`. `to` receives the new velocity, and the
/// displacement instead of the position, which would lose precision far from the origin.
///
/// On return, `forces` holds an acceleration and a linear drag that represent the whole step.
void integrate(Integrator method, const PullsOn& pullsOn, const Motions& from, const Lane& seconds,
               Motions& to, Pulls& pulls);

/// Turns the displacements in `to` into positions.
void addStartingPositions(const Motions& from, Motions& to);

} // namespace ember
