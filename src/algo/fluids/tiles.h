#pragma once

#include "algo/dynamics/lanes.h"
#include "core/buffer.h"
#include "core/parallel.h"

#include <span>

/// Sparse grids, which store only the tiles that are in use.
namespace ember::fluids {

constexpr int tileSide = 8;
constexpr int maxTileCells = tileSide * tileSide * tileSide;

/// The cells from `low` up to, but not including, `high`.
struct CellBox {
    glm::ivec3 low{0};
    glm::ivec3 high{0};

    bool empty() const { return glm::any(glm::lessThanEqual(high, low)); }
    glm::ivec3 size() const { return high - low; }
    CellBox grown(const glm::ivec3& margin) const { return {low - margin, high + margin}; }
    CellBox intersection(const CellBox& other) const {
        return {glm::max(low, other.low), glm::min(high, other.high)};
    }
    void add(const CellBox& other);
};

/// The tiles of a grid that are stored. A tile has 8×8×8 cells, or 8×8×1 in a grid one cell deep.
class TileSet {
public:
    static constexpr int absent = -1;

    TileSet() = default;

    /// The tiles that overlap any of `boxes`, in an order that does not depend on theirs.
    TileSet(const glm::ivec3& gridSize, std::span<const CellBox> boxes);

    const glm::ivec3& gridSize() const { return gridSize_; }
    int depth() const { return gridSize_.z == 1 ? 1 : tileSide; }
    int dimensions() const { return gridSize_.z == 1 ? 2 : 3; }
    glm::ivec3 tileSize() const { return {tileSide, tileSide, depth()}; }
    std::size_t count() const { return origins_.size(); }
    std::size_t cellsPerTile() const { return std::size_t{tileSide} * tileSide * depth(); }
    std::size_t cellCount() const { return count() * cellsPerTile(); }
    std::size_t bytes() const;

    CellBox boxOf(std::size_t tile) const { return {origins_[tile], origins_[tile] + tileSize()}; }

    /// The tile that holds a cell, or `absent`.
    int find(const glm::ivec3& cell) const {
        if (glm::any(glm::greaterThanEqual(glm::uvec3(cell), glm::uvec3(tableSize_ * tileSize()))))
            return absent;
        return table_[tableIndexOf(cell / tileSide)];
    }

    /// Calls `visit` with the first cell of each tile, stored or not, that overlaps `box`.
    template <class Visit>
    void forEachOrigin(const CellBox& box, Visit visit) const {
        const glm::ivec3 first = box.low & -tileSize();
        for (int z = first.z; z < box.high.z; z += depth()) {
            for (int y = first.y; y < box.high.y; y += tileSide) {
                for (int x = first.x; x < box.high.x; x += tileSide)
                    visit(glm::ivec3(x, y, z));
            }
        }
    }

private:
    std::size_t tableIndexOf(const glm::ivec3& place) const {
        return (static_cast<std::size_t>(place.z) * tableSize_.y + place.y) * tableSize_.x +
               place.x;
    }

    glm::ivec3 gridSize_{0};
    glm::ivec3 tableSize_{0};
    std::vector<int> table_;
    std::vector<glm::ivec3> origins_;
};

/// A value for each cell of a `TileSet`, tile by tile. Within a tile, X varies fastest.
template <class Value>
using Field = Buffer<Value>;
using VectorField = std::array<Field<float>, 3>;

/// A value for each cell of one tile.
template <class Value>
struct alignas(32) TileValues : std::array<Value, maxTileCells> {};

inline int indexInTile(const glm::ivec3& offset) {
    return (offset.z * tileSide + offset.y) * tileSide + offset.x;
}

inline glm::ivec3 offsetInTile(int index) {
    return {index & 7, (index >> 3) & 7, index >> 6};
}

/// Calls `body(tile, first)` in parallel and with SIMD. `first` is the tile's index in a field.
template <class Body>
void forEachTile(const TileSet& tiles, const Body& body) {
    constexpr std::size_t cellsPerChunk = 8192;
    forEachChunk(tiles.count(), cellsPerChunk / tiles.cellsPerTile(), [&](Chunk chunk) {
        dynamics::withSimd([&] {
            for (std::size_t tile = chunk.begin; tile < chunk.end; ++tile)
                body(tile, tile * tiles.cellsPerTile());
        });
    });
}

/// The same, but it adds up what `body` returns, in the order of the tiles.
template <class Body>
auto sumOverTiles(const TileSet& tiles, const Body& body) {
    using Sum = decltype(body(0, 0));
    std::vector<Sum> parts(tiles.count());
    forEachTile(tiles,
                [&](std::size_t tile, std::size_t first) { parts[tile] = body(tile, first); });
    Sum sum(0);
    for (const Sum& part : parts)
        sum += part;
    return sum;
}

/// One tile's values, with those of the cells that share a face with it.
class PaddedTile {
public:
    static constexpr int side = tileSide + 2;
    static constexpr std::array<int, 3> strides{1, side, side* side};

    /// Cells that are not stored have the value `background`.
    PaddedTile(const TileSet& tiles, const Field<float>& field, std::size_t tile,
               float background = 0) {
        const int depth = tiles.depth();
        const float* own = &field[tile * tiles.cellsPerTile()];
        const auto neighbour = [&](const glm::ivec3& direction) -> const float* {
            const int found = tiles.find(tiles.boxOf(tile).low + direction * tileSide);
            return found == TileSet::absent ? nullptr : &field[found * tiles.cellsPerTile()];
        };
        const auto copyRow = [&](const float* from, int fromY, int fromZ, int y, int z) {
            float* to = &values_[indexOf(0, y, z)];
            if (from)
                std::memcpy(to, from + indexInTile({0, fromY, fromZ}), tileSide * sizeof(float));
            else
                std::fill_n(to, tileSide, background);
        };

        const std::array lower{neighbour({-1, 0, 0}), neighbour({0, -1, 0}), neighbour({0, 0, -1})};
        const std::array upper{neighbour({1, 0, 0}), neighbour({0, 1, 0}), neighbour({0, 0, 1})};
        for (int z = 0; z < depth; ++z) {
            for (int y = 0; y < tileSide; ++y) {
                const int row = indexInTile({0, y, z});
                copyRow(own, y, z, y, z);
                values_[indexOf(-1, y, z)] = lower[0] ? lower[0][row + tileSide - 1] : background;
                values_[indexOf(tileSide, y, z)] = upper[0] ? upper[0][row] : background;
            }
            copyRow(lower[1], tileSide - 1, z, -1, z);
            copyRow(upper[1], 0, z, tileSide, z);
        }
        for (int y = 0; y < tileSide; ++y) {
            copyRow(lower[2], y, depth - 1, y, -1);
            copyRow(upper[2], y, 0, y, depth);
        }
    }

    static int indexOf(int x, int y, int z) { return ((z + 1) * side + y + 1) * side + x + 1; }

    float operator[](int index) const { return values_[index]; }
    float before(int index, int axis) const { return values_[index - strides[axis]]; }
    float after(int index, int axis) const { return values_[index + strides[axis]]; }

private:
    std::array<float, std::size_t{side} * side * side> values_;
};

/// Calls `body(i, padded)` with each cell's index in its tile and in a `PaddedTile`. The calls for
/// a row run in SIMD lanes, so each may write only to its own cell.
template <class Body>
void forEachCell(const TileSet& tiles, const Body& body) {
    for (int row = 0, rows = tiles.depth() * tileSide; row < rows; ++row) {
        const int padded = PaddedTile::indexOf(0, row & 7, row >> 3);
#pragma GCC ivdep
#pragma GCC unroll 1
        for (int x = 0; x < tileSide; ++x)
            body(row * tileSide + x, padded + x);
    }
}

/// Adds up one tile's values, in the same order with any width of SIMD.
inline double sumOf(const TileSet& tiles, const TileValues<float>& values) {
    std::array<float, tileSide> columns{};
    for (std::size_t row = 0; row < tiles.cellsPerTile(); row += tileSide) {
#pragma GCC unroll 1
        for (std::size_t x = 0; x < tileSide; ++x)
            columns[x] += values[row + x];
    }
    double sum = 0;
    for (const float column : columns)
        sum += column;
    return sum;
}

} // namespace ember::fluids
