#include "algo/fluids/boundaries.h"

namespace ember::fluids {
namespace {

/// The most that one correction scales the smoke by. A greater loss is made up over several.
constexpr double maxSmokeCorrection = 1.1;

void conserveSmoke(FluidGrid& grid, double found, double mayHaveLeft) {
    const double wanted = std::clamp(found, grid.totalSmoke - mayHaveLeft, grid.totalSmoke);
    const double factor =
        found > 0 ? std::clamp(wanted / found, 1 / maxSmokeCorrection, maxSmokeCorrection) : 1;
    grid.totalSmoke = std::clamp(wanted, found * factor, 2 * found * factor);
    forEachTile(grid.tiles, [&](std::size_t, std::size_t first) {
        for (glm::vec4& cell : std::span(grid.contents).subspan(first, grid.tiles.cellsPerTile()))
            cell[Smoke] *= static_cast<float>(factor);
    });
}

} // namespace

Boundaries::Boundaries(const FluidInputs& inputs) : inputs_(inputs) {
    colliders_.reserve(inputs.colliders.size());
    for (const Collider& collider : inputs.colliders)
        colliders_.emplace_back(collider.shape, inputs.gridSize);
}

void Boundaries::applyToContents(FluidGrid& grid, float travel) {
    const TileSet& tiles = grid.tiles;
    solidity_.resize(tiles.cellCount());
    hasSolid_.resize(tiles.count());
    for (Field<float>& component : solidVelocity_)
        component.resize(tiles.cellCount());

    const glm::dvec2 sums = sumOverTiles(tiles, [&](std::size_t tile, std::size_t first) {
        for (Field<float>& component : solidVelocity_)
            std::fill_n(&component[first], tiles.cellsPerTile(), 0);
        markColliders(grid, tile);
        const double outside = markSides(grid, tile);

        TileValues<float> smoke;
        forEachCell(tiles,
                    [&smoke, cells = &grid.contents[first], solid = &solidity_[first]](int i, int) {
                        smoke[i] = cells[i][Smoke];
                        solid[i] = cells[i][Solid];
                    });
        hasSolid_[tile] = static_cast<char>(std::any_of(&solidity_[first],
                                                        &solidity_[first] + tiles.cellsPerTile(),
                                                        [](float solid) { return solid > 0; }));
        return glm::dvec2(sumOf(tiles, smoke), outside);
    });

    // Only the first layer of cells outside is seen, and fast smoke goes further.
    conserveSmoke(grid, sums.x, sums.y * (2 + travel));
}

void Boundaries::applyToVelocity(FluidGrid& grid) const {
    const TileSet& tiles = grid.tiles;
    forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
        if (!isNearSolid(tiles, tile))
            return;
        const PaddedTile solid(tiles, solidity_, tile);
        for (int axis = 0; axis < tiles.dimensions(); ++axis) {
            const PaddedTile speeds(tiles, solidVelocity_[axis], tile);
            forEachCell(tiles, [&, axis, faces = &grid.velocity[axis][first]](int i, int at) {
                const float count = solid[at] + solid.before(at, axis);
                const float mean = (speeds[at] + speeds.before(at, axis)) * (count > 1 ? 0.5F : 1);
                const float own = faces[i];
                faces[i] = count > 0 ? mean : own;
            });
        }
    });
}

void Boundaries::extendVelocityIntoSolids(FluidGrid& grid) const {
    const TileSet& tiles = grid.tiles;
    if (std::ranges::count(hasSolid_, 1) == 0)
        return;
    Field<float> openness(tiles.cellCount());
    Field<float> openSpeeds(tiles.cellCount());
    for (int axis = 0; axis < tiles.dimensions(); ++axis) {
        forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
            if (!isNearSolid(tiles, tile))
                return;
            const PaddedTile solid(tiles, solidity_, tile);
            forEachCell(tiles,
                        [&solid, axis, faces = &grid.velocity[axis][first], open = &openness[first],
                         speeds = &openSpeeds[first]](int i, int at) {
                            open[i] = (1 - solid[at]) * (1 - solid.before(at, axis));
                            speeds[i] = open[i] * faces[i];
                        });
        });
        forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
            if (hasSolid_[tile] == 0)
                return;
            const PaddedTile solid(tiles, solidity_, tile);
            const PaddedTile open(tiles, openness, tile);
            const PaddedTile speeds(tiles, openSpeeds, tile);
            forEachCell(tiles, [&, axis, u = (axis + 1) % 3, v = (axis + 2) % 3,
                                faces = &grid.velocity[axis][first]](int i, int at) {
                const auto around = [&](const PaddedTile& values) {
                    return values.before(at, u) + values.after(at, u) + values.before(at, v) +
                           values.after(at, v);
                };
                const float count = around(open);
                const float mean = around(speeds) / std::max(count, 1.0F);
                const float own = faces[i];
                faces[i] = solid[at] * solid.before(at, axis) * count > 0 ? mean : own;
            });
        });
    }
}

bool Boundaries::isNearSolid(const TileSet& tiles, std::size_t tile) const {
    bool isNear = hasSolid_[tile] != 0;
    for (int side = 0; side < 6; ++side) {
        glm::ivec3 cell = tiles.boxOf(tile).low;
        cell[side / 2] += side % 2 == 0 ? -tileSide : tileSide;
        const int neighbour = tiles.find(cell);
        isNear = isNear || (neighbour != TileSet::absent && hasSolid_[neighbour] != 0);
    }
    return isNear;
}

void Boundaries::markColliders(FluidGrid& grid, std::size_t tile) {
    const glm::ivec3 origin = grid.tiles.boxOf(tile).low;
    const std::size_t first = tile * grid.tiles.cellsPerTile();
    Coverage coverage;
    for (std::size_t collider = 0; collider < colliders_.size(); ++collider) {
        if (!colliders_[collider].cover(origin, coverage))
            continue;
        for (int i = 0; i < static_cast<int>(grid.tiles.cellsPerTile()); ++i) {
            if (coverage.fractions[i] < 0.5F)
                continue;
            grid.contents[first + i] = {0, 0, 0, 1};
            const glm::vec3 velocity = inputs_.colliders[collider].velocity *
                                       glm::vec4(glm::vec3(origin + offsetInTile(i)) + 0.5F, 1);
            for (int axis = 0; axis < 3; ++axis)
                solidVelocity_[axis][first + i] = velocity[axis];
        }
    }
}

double Boundaries::markSides(FluidGrid& grid, std::size_t tile) {
    const CellBox box = grid.tiles.boxOf(tile);
    const CellBox interior = grid.interior();
    if (box.intersection(interior).size() == box.size())
        return 0;

    double smokeOutside = 0;
    for (int i = 0; i < static_cast<int>(grid.tiles.cellsPerTile()); ++i) {
        const glm::ivec3 cell = box.low + offsetInTile(i);
        bool isOutside = false;
        bool isWall = false;
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            const bool isBeyond =
                side % 2 == 0 ? cell[axis] < interior.low[axis] : cell[axis] >= interior.high[axis];
            isOutside = isOutside || isBeyond;
            isWall = isWall || (isBeyond && inputs_.isClosed[side]);
        }
        if (!isOutside)
            continue;

        const std::size_t index = tile * grid.tiles.cellsPerTile() + i;
        glm::vec4& contents = grid.contents[index];
        smokeOutside += isWall ? 0 : contents[Smoke];
        contents = {0, 0, 0, isWall ? 1 : contents[Solid]};
        for (int axis = 0; axis < 3; ++axis) {
            if (isWall)
                solidVelocity_[axis][index] = 0;
            if (glm::any(glm::greaterThan(cell, interior.high)))
                grid.velocity[axis][index] = grid.ambientVelocity[axis];
        }
    }
    return smokeOutside;
}

} // namespace ember::fluids
