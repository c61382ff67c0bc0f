#pragma once

#include "algo/fluids/fluid_inputs.h"
#include "kinds/fluids/fluid_space.h"
#include "sim/state.h"

namespace ember::fluids {

/// A fluid's settings and its place in the world, during one step.
struct StepSpace {
    explicit StepSpace(const sim::Step& ownStep);

    const sim::Step& step;
    Fluid fluid;
    FluidSpace grid;
    double seconds;
    glm::dmat4 toGrid;        ///< From the world, at the end of the step.
    glm::dmat4 earlierToGrid; ///< The same at its beginning.

    /// Noise that lies in the object's space, so that it is the same at any resolution.
    NoisePattern noisePattern(double size, double rate, std::uint64_t index) const;
};

/// These are in the grid's coordinates.
Shape sourceShapeOf(const StepSpace& space, const FluidSource& source);
glm::vec3 sourceVelocityOf(const StepSpace& space, const FluidSource& source);

} // namespace ember::fluids
