#pragma once

#include "algo/fluids/tiles.h"

#include <bit>

/// Lengths in the solver are in cells, and times in seconds. Cell i spans from i to i + 1.
namespace ember::fluids {

/// What a cell holds: the components of `FluidGrid::contents`.
enum Content { Smoke, Heat, Fuel, Solid };

/// Less than this keeps no tile in use.
constexpr float traceAmount = 2e-3F;

/// The state of a gas, on a staggered grid. The outermost cells lie outside the gas's box, and are
/// its walls or the open air. A 2D grid has none along Z.
struct FluidGrid {
    TileSet tiles;
    VectorField velocity{}; ///< Each component is at the cell's lower face on that axis.
    Field<glm::vec4> contents{};
    glm::vec3 ambientVelocity{0}; ///< Of the air in the tiles that are not stored.
    float maxSpeed = 0;           ///< The largest component of any velocity.
    double totalSmoke = 0;        ///< What the smoke should add up to.

    std::size_t bytes() const;

    /// The cells inside the gas's box.
    CellBox interior() const {
        return CellBox{glm::ivec3(0), tiles.gridSize()}.grown({-1, -1, 2 - tiles.dimensions()});
    }

    /// Interpolated linearly.
    glm::vec3 velocityAt(const glm::vec3& point) const;

    /// For each tile that has any, the box round the cells whose contents pass `test`.
    template <class Test>
    std::vector<CellBox> boxesWhere(const Test& test) const {
        std::vector<CellBox> boxes(tiles.count());
        forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
            std::array<unsigned, 3> masks{};
            for (int i = 0, count = static_cast<int>(tiles.cellsPerTile()); i < count; ++i) {
                const unsigned found = test(contents[first + i]) ? 1 : 0;
                for (int axis = 0; axis < 3; ++axis)
                    masks[axis] |= found << offsetInTile(i)[axis];
            }
            for (int axis = 0; axis < 3; ++axis) {
                boxes[tile].low[axis] = tiles.boxOf(tile).low[axis] + std::countr_zero(masks[axis]);
                boxes[tile].high[axis] =
                    tiles.boxOf(tile).low[axis] + static_cast<int>(std::bit_width(masks[axis]));
            }
        });
        std::erase_if(boxes, [](const CellBox& box) { return box.empty(); });
        return boxes;
    }

    /// The same gas on other tiles. New ones hold the ambient air.
    FluidGrid onTiles(TileSet other) const;

    /// The velocities at the centres of the cells.
    VectorField centredVelocity() const;
};

} // namespace ember::fluids
