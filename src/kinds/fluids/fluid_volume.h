#pragma once

#include "algo/fluids/fluid_grid.h"
#include "algo/volumes/volume.h"
#include "kinds/fluids/fluid.h"

namespace ember::fluids {

/// The visible part of the gas, in its object's space, as it is `lag` seconds after the grid's
/// step. `detailCycles` counts the periods of its added detail.
volumes::Volume buildFluidVolume(const FluidGrid& grid, const Fluid& fluid, double lag,
                                 double detailCycles);

} // namespace ember::fluids
