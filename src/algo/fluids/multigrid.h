#pragma once

#include "algo/fluids/tiles.h"

namespace ember::fluids {

/// Solves a Poisson equation by conjugate gradients, with a multigrid V-cycle as preconditioner.
///
/// For each cell whose `diagonal` is not 0, the result times the diagonal, minus the results in the
/// six adjacent cells, equals `rightSide`. It is 0 in the other cells, where `rightSide` must be 0.
/// The residual's norm is cut to `tolerance` times that of `rightSide`. If there is no solution, as
/// when gas expands in a sealed room, the result is the closest that was found.
Field<float> solvePoisson(const TileSet& tiles, const Field<float>& diagonal,
                          Field<float> rightSide, double tolerance);

} // namespace ember::fluids
