#pragma once

#include "algo/fluids/fluid_grid.h"

namespace ember::fluids {

/// The furthest that one call of `advect` moves anything along an axis, in cells.
constexpr float maxAdvectedCells = 12;

/// Moves the velocity and the contents along the velocity, by MacCormack's method. Each result is
/// limited to the values that it was interpolated from, so nothing can grow. Solid cells add no
/// weight to the contents, and none is solid afterwards.
void advect(FluidGrid& grid, float seconds);

} // namespace ember::fluids
