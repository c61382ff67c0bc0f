#pragma once

#include "algo/fluids/fluid_inputs.h"
#include "sim/state.h"

namespace ember::fluids {

/// Translates a fluid's settings and surroundings for the solver. `ambientVelocity` is the grid's.
FluidInputs gatherInputs(const sim::Step& step, const glm::vec3& ambientVelocity);

} // namespace ember::fluids
