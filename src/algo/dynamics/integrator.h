#pragma once

#include "algo/dynamics/lanes.h"

#include <functional>

namespace ember::dynamics {

/// A numerical integration method.
enum class Integrator {
    /// Evaluates the forces once, at the half step, and solves the motion under them exactly. It is
    /// symplectic, second order, and exact for constant gravity and drag.
    Leapfrog,
    Euler,
    SymplecticEuler,
    Midpoint,
    RungeKutta4,
};

/// Computes the forces on a batch of bodies in the given states.
using ForceEvaluator = std::function<void(const KinematicBatch& states, ForceBatch& forces)>;

/// Advances each body by its own number of `seconds`. `to` receives the new velocity, and the
/// displacement instead of the position, which would lose precision far from the origin.
///
/// On return, `forces` holds an acceleration and a linear drag that represent the whole step.
void integrate(Integrator method, const ForceEvaluator& evaluateForces, const KinematicBatch& from,
               const FloatBatch& seconds, KinematicBatch& to, ForceBatch& forces);

/// Turns the displacements in `to` into positions.
void addStartingPositions(const KinematicBatch& from, KinematicBatch& to);

} // namespace ember::dynamics
