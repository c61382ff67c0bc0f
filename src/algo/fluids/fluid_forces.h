#pragma once

#include "algo/fluids/fluid_grid.h"
#include "algo/fluids/fluid_inputs.h"

namespace ember::fluids {

/// Accelerates the gas. `changes` holds any other changes of velocity, at the cells' centres, as
/// `centred` holds the velocity itself.
void applyForces(FluidGrid& grid, const Forces& forces, const VectorField& centred,
                 VectorField changes, float seconds);

} // namespace ember::fluids
