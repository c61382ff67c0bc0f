#pragma once

#include "algo/fluids/fluid_grid.h"

namespace ember::fluids {

/// Subtracts the pressure gradient that leaves each cell with the divergence `expansion`, per
/// second. Faces of solid cells keep their velocities. The pressure is 0 outside the gas's box and
/// at the edge of the stored tiles.
void project(FluidGrid& grid, const Field<float>& expansion);

} // namespace ember::fluids
