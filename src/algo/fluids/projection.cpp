#include "algo/fluids/projection.h"

#include "algo/fluids/multigrid.h"

namespace ember::fluids {
namespace {

constexpr double divergenceTolerance = 2.5e-4;

/// 1 for a cell that is not solid, and otherwise 0.
Field<float> opennessOf(const FluidGrid& grid) {
    Field<float> openness(grid.tiles.cellCount());
    forEachTile(grid.tiles, [&](std::size_t, std::size_t first) {
        forEachCell(grid.tiles, [from = &grid.contents[first], to = &openness[first]](int i, int) {
            to[i] = 1 - from[i][Solid];
        });
    });
    return openness;
}

/// The number of open neighbours of each cell whose pressure is unknown, and 0 for the rest.
Field<float> pressureDiagonalOf(const FluidGrid& grid, const Field<float>& openness) {
    const TileSet& tiles = grid.tiles;
    Field<float> diagonal(tiles.cellCount());
    forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
        // One neighbour that is not stored makes the count negative.
        const PaddedTile open(tiles, openness, tile, -8);
        const glm::ivec3 low = grid.interior().low - tiles.boxOf(tile).low;
        const glm::ivec3 high = grid.interior().high - tiles.boxOf(tile).low;
        const float depthWeight = tiles.dimensions() == 3 ? 1 : 0;
        forEachCell(tiles, [&open, low, high, depthWeight, to = &diagonal[first]](int i, int at) {
            const float count = open.before(at, 0) + open.after(at, 0) + open.before(at, 1) +
                                open.after(at, 1) +
                                depthWeight * (open.before(at, 2) + open.after(at, 2));
            const glm::ivec3 above = offsetInTile(i) - low;
            const glm::ivec3 below = high - 1 - offsetInTile(i);
            const bool isInside = (above.x | above.y | above.z | below.x | below.y | below.z) >= 0;
            to[i] = std::max(count, 0.0F) * open[at] * (isInside ? 1.0F : 0.0F);
        });
    });
    return diagonal;
}

Field<float> missingDivergenceOf(const FluidGrid& grid, const Field<float>& expansion,
                                 const Field<float>& diagonal) {
    const TileSet& tiles = grid.tiles;
    Field<float> missing(tiles.cellCount());
    forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
        const PaddedTile u(tiles, grid.velocity[0], tile);
        const PaddedTile v(tiles, grid.velocity[1], tile);
        const PaddedTile w(tiles, grid.velocity[2], tile);
        forEachCell(tiles, [&, wanted = &expansion[first], own = &diagonal[first],
                            to = &missing[first]](int i, int at) {
            const float difference =
                wanted[i] -
                ((u.after(at, 0) - u[at]) + (v.after(at, 1) - v[at]) + (w.after(at, 2) - w[at]));
            to[i] = own[i] > 0 ? difference : 0;
        });
    });
    return missing;
}

/// Gas that fills a closed box cannot expand as a whole, so the mean is taken off.
void balanceIfSealed(const TileSet& tiles, const Field<float>& diagonal, Field<float>& missing) {
    const glm::dvec3 sums = sumOverTiles(tiles, [&](std::size_t tile, std::size_t first) {
        const PaddedTile own(tiles, diagonal, tile);
        TileValues<float> counts;
        TileValues<float> openFaces;
        TileValues<float> values;
        forEachCell(tiles, [&, from = &missing[first]](int i, int at) {
            const auto unknown = [](float value) { return std::min(value, 1.0F); };
            const float around = unknown(own.before(at, 0)) + unknown(own.after(at, 0)) +
                                 unknown(own.before(at, 1)) + unknown(own.after(at, 1)) +
                                 unknown(own.before(at, 2)) + unknown(own.after(at, 2));
            counts[i] = unknown(own[at]);
            openFaces[i] = counts[i] * (own[at] - around);
            values[i] = from[i];
        });
        return glm::dvec3(sumOf(tiles, counts), sumOf(tiles, openFaces), sumOf(tiles, values));
    });
    if (sums.x == 0 || sums.y > 0)
        return;
    const auto mean = static_cast<float>(sums.z / sums.x);
    for (std::size_t i = 0; i < missing.size(); ++i)
        missing[i] -= diagonal[i] > 0 ? mean : 0;
}

} // namespace

void project(FluidGrid& grid, const Field<float>& expansion) {
    const TileSet& tiles = grid.tiles;
    const Field<float> openness = opennessOf(grid);
    const Field<float> diagonal = pressureDiagonalOf(grid, openness);
    Field<float> missing = missingDivergenceOf(grid, expansion, diagonal);
    balanceIfSealed(tiles, diagonal, missing);
    const Field<float> pressure =
        solvePoisson(tiles, diagonal, std::move(missing), divergenceTolerance);

    forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
        const PaddedTile open(tiles, openness, tile);
        const PaddedTile p(tiles, pressure, tile);
        for (int axis = 0; axis < tiles.dimensions(); ++axis)
            forEachCell(tiles, [&, axis, faces = &grid.velocity[axis][first]](int i, int at) {
                faces[i] -= open[at] * open.before(at, axis) * (p[at] - p.before(at, axis));
            });
    });
}

} // namespace ember::fluids
