#pragma once

#include "algo/fluids/fluid_grid.h"
#include "algo/fluids/fluid_inputs.h"

namespace ember::fluids {

/// The most memory that a step needs for each stored cell, with the states before and after it.
constexpr std::size_t peakBytesPerCell = 144;

/// The gas after one step. Fast gas takes up to eight substeps, and its speed is limited to what
/// those can follow. The result is the same on any number of threads and with any SIMD.
FluidGrid stepFluid(const FluidGrid& before, const FluidInputs& inputs, float seconds);

} // namespace ember::fluids
