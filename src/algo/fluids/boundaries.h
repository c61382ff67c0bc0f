#pragma once

#include "algo/fluids/fluid_grid.h"
#include "algo/fluids/fluid_inputs.h"

namespace ember::fluids {

/// The walls, the open sides and the colliders of one step.
class Boundaries {
public:
    /// The inputs must outlive this.
    explicit Boundaries(const FluidInputs& inputs);

    /// Marks the solid cells, and empties them and the open air outside the box. Then it scales
    /// the smoke to undo what advection gained or lost, allowing for what has left the box.
    /// `travel` is the furthest that anything has moved, in cells.
    void applyToContents(FluidGrid& grid, float travel);

    /// Gives the faces of solid cells the solid's velocity. It must follow `applyToContents`.
    void applyToVelocity(FluidGrid& grid) const;

private:
    void markColliders(FluidGrid& grid, std::size_t tile);

    /// Returns the smoke that had left through open sides.
    double markSides(FluidGrid& grid, std::size_t tile);

    const FluidInputs& inputs_;
    std::vector<Voxelizer> colliders_;
    Field<float> solidity_;
    VectorField solidVelocity_; ///< 0 where nothing is solid.
};

} // namespace ember::fluids
