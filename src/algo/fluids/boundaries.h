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

    /// Gives faces just inside a solid the velocity of the gas beside them, so that the gas slips
    /// along it. Otherwise it would drag a layer as thick as a cell, whatever the resolution.
    void extendVelocityIntoSolids(FluidGrid& grid) const;

private:
    bool isNearSolid(const TileSet& tiles, std::size_t tile) const;
    void markColliders(FluidGrid& grid, std::size_t tile);

    /// Returns the smoke that had left through open sides.
    double markSides(FluidGrid& grid, std::size_t tile);

    const FluidInputs& inputs_;
    std::vector<Voxelizer> colliders_;
    Field<float> solidity_;
    std::vector<char> hasSolid_; ///< For each tile.
    VectorField solidVelocity_;  ///< 0 where nothing is solid.
};

} // namespace ember::fluids
