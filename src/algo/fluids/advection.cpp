#include "algo/fluids/advection.h"

namespace ember::fluids {
namespace {

using dynamics::Float4;
using Displacements = std::array<TileValues<float>, 3>;

/// Where each cell of a tile is sampled from, in a dense copy of the cells that are read.
class SamplePoints {
public:
    SamplePoints(const TileSet& tiles, std::size_t tile, const Displacements& moves, float sign)
        : count_(static_cast<int>(tiles.cellsPerTile())) {
        // The bias makes every position positive, so that truncation rounds it down.
        constexpr int bias = 2 * tileSide;
        static_assert(bias > maxAdvectedCells);
        std::array<TileValues<int>, 3> cells;
        for (int axis = 0; axis < 3; ++axis) {
            int low = 4 * bias;
            int high = 0;
            for (int i = 0; i < count_; ++i) {
                const float move =
                    std::min(maxAdvectedCells, std::max(-maxAdvectedCells, moves[axis][i]));
                const float position =
                    static_cast<float>((i >> (3 * axis) & 7) + bias) + sign * move;
                const int cell = static_cast<int>(position);
                cells[axis][i] = cell;
                fractions_[axis][i] = position - static_cast<float>(cell);
                low = std::min(low, cell);
                high = std::max(high, cell);
            }
            window_.low[axis] = low;
            window_.high[axis] = high + (axis < tiles.dimensions() ? 2 : 1);
        }

        // Whole rows of tiles are the quickest to copy.
        window_.low.x &= -tileSide;
        window_.high.x = (window_.high.x + tileSide - 1) & -tileSide;
        const glm::ivec3 low = window_.low;
        rowStride_ = window_.size().x;
        sliceStride_ = tiles.dimensions() == 3 ? rowStride_ * window_.size().y : 0;
        for (int i = 0, row = rowStride_, slice = sliceStride_, count = count_; i < count; ++i)
            indices_[i] =
                cells[0][i] - low.x + (cells[1][i] - low.y) * row + (cells[2][i] - low.z) * slice;
        const glm::ivec3 shift = tiles.boxOf(tile).low - bias;
        window_ = {window_.low + shift, window_.high + shift};
    }

    /// Each of these calls `use(i, value, least, most)` for each cell.
    template <class Use>
    void sample(const TileSet& tiles, const Field<float>& field, float background,
                const Use& use) const {
        const Buffer<float> window = copyWindow(tiles, field, background);

        // The corners are gathered in pairs along X, so that the rest runs in SIMD.
        std::array<std::array<float, std::size_t{2} * maxTileCells>, 4> pairs;
        const std::array offsets{0, rowStride_, sliceStride_, rowStride_ + sliceStride_};
        for (std::size_t i = 0, count = count_; i < count; ++i) {
            const float* corner = &window[indices_[i]];
            for (std::size_t edge = 0; edge < offsets.size(); ++edge)
                std::memcpy(&pairs[edge][2 * i], corner + offsets[edge], 2 * sizeof(float));
        }
#pragma GCC ivdep
        for (std::size_t i = 0, count = count_; i < count; ++i)
            interpolate<float>(
                i, [&](int edge, int x) { return pairs[edge][2 * i + x]; }, use);
    }

    template <class Use>
    void sample(const TileSet& tiles, const Field<glm::vec4>& field, const Use& use) const {
        const Buffer<glm::vec4> window = copyWindow(tiles, field, glm::vec4(0));
        const std::array offsets{0, rowStride_, sliceStride_, rowStride_ + sliceStride_};
        for (std::size_t i = 0, count = count_; i < count; ++i) {
            const glm::vec4* corner = &window[indices_[i]];
            interpolate<Float4>(
                i, [&](int edge, int x) { return dynamics::loadFloat4(corner[offsets[edge] + x]); },
                use);
        }
    }

    /// Whether any cell that is read lies in one of the tiles that are flagged.
    bool reaches(const TileSet& tiles, const std::vector<char>& flags) const {
        bool found = false;
        tiles.forEachOrigin(window_, [&](const glm::ivec3& origin) {
            const int tile = tiles.find(origin);
            found = found || (tile != TileSet::absent && flags[tile] != 0);
        });
        return found;
    }

private:
    template <class Value>
    Buffer<Value> copyWindow(const TileSet& tiles, const Field<Value>& field,
                             const Value& background) const {
        Buffer<Value> values(static_cast<std::size_t>(rowStride_) * window_.size().y *
                             window_.size().z);
        tiles.forEachOrigin(window_, [&](const glm::ivec3& origin) {
            const CellBox part = window_.intersection({origin, origin + tiles.tileSize()});
            const int tile = tiles.find(origin);
            for (int z = part.low.z; z < part.high.z; ++z) {
                for (int y = part.low.y; y < part.high.y; ++y) {
                    const glm::ivec3 at = glm::ivec3(origin.x, y, z) - window_.low;
                    Value* row = &values[at.x + at.y * rowStride_ + at.z * sliceStride_];
                    if (tile == TileSet::absent)
                        std::fill_n(row, tileSide, background);
                    else
                        std::memcpy(row,
                                    &field[tile * tiles.cellsPerTile() +
                                           indexInTile({0, y - origin.y, z - origin.z})],
                                    tileSide * sizeof(Value));
                }
            }
        });
        return values;
    }

    template <class Value, class Corner, class Use>
    void interpolate(std::size_t i, const Corner& corner, const Use& use) const {
        const auto mix = [&](Value a, Value b, int axis) {
            return a + (b - a) * fractions_[axis][i];
        };
        Value least = corner(0, 0);
        Value most = least;
        const auto along = [&](int edge) {
            const Value a = corner(edge, 0);
            const Value b = corner(edge, 1);
            const Value lower = a < b ? a : b;
            const Value upper = a > b ? a : b;
            least = least < lower ? least : lower;
            most = most > upper ? most : upper;
            return mix(a, b, 0);
        };
        const Value value = mix(mix(along(0), along(1), 1), mix(along(2), along(3), 1), 2);
        use(i, value, least, most);
    }

    int count_;
    CellBox window_;
    int rowStride_;
    int sliceStride_;
    TileValues<int> indices_;
    std::array<TileValues<float>, 3> fractions_;
};

/// The result of the first, semi-Lagrangian pass, with the range that limits the second.
template <class Value>
struct Prediction {
    explicit Prediction(std::size_t count) : values(count), least(count), most(count) {}

    Field<Value> values;
    Field<Value> least;
    Field<Value> most;
};

template <class Value>
Value corrected(Value predicted, Value original, Value returned, Value least, Value most) {
    const Value value = predicted + (original - returned) * 0.5F;
    const Value raised = value > least ? value : least;
    return raised < most ? raised : most;
}

Displacements faceDisplacements(const FluidGrid& grid, const VectorField& centred, int faceAxis,
                                std::size_t tile, float seconds) {
    Displacements moves;
    for (int axis = 0; axis < 3; ++axis) {
        float* to = moves[axis].data();
        if (axis == faceAxis) {
            const float* own = &grid.velocity[axis][tile * grid.tiles.cellsPerTile()];
            forEachCell(grid.tiles, [=](int i, int) { to[i] = own[i] * seconds; });
            continue;
        }
        const PaddedTile speeds(grid.tiles, centred[axis], tile, grid.ambientVelocity[axis]);
        forEachCell(grid.tiles, [&speeds, to, faceAxis, seconds](int i, int at) {
            to[i] = (speeds[at] + speeds.before(at, faceAxis)) * (seconds / 2);
        });
    }
    return moves;
}

void advectVelocity(FluidGrid& grid, const VectorField& centred, float seconds) {
    const TileSet& tiles = grid.tiles;
    Prediction<float> prediction(tiles.cellCount());
    for (int axis = 0; axis < tiles.dimensions(); ++axis) {
        const float ambient = grid.ambientVelocity[axis];
        forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
            SamplePoints(tiles, tile, faceDisplacements(grid, centred, axis, tile, seconds), -1)
                .sample(tiles, grid.velocity[axis], ambient,
                        [values = &prediction.values[first], lows = &prediction.least[first],
                         highs = &prediction.most[first]](std::size_t i, float value, float least,
                                                          float most) {
                            values[i] = value;
                            lows[i] = least;
                            highs[i] = most;
                        });
        });
        forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
            SamplePoints(tiles, tile, faceDisplacements(grid, centred, axis, tile, seconds), 1)
                .sample(tiles, prediction.values, ambient,
                        [values = &prediction.values[first], lows = &prediction.least[first],
                         highs = &prediction.most[first], own = &grid.velocity[axis][first]](
                            std::size_t i, float returned, float, float) {
                            own[i] = corrected(values[i], own[i], returned, lows[i], highs[i]);
                        });
        });
    }
}

/// Takes the weight of solid cells out of an interpolated value.
Float4 withoutSolid(Float4 value) {
    const float scale = value[Solid] > 0 ? 1 / std::max(1 - value[Solid], 0.05F) : 1;
    return value * Float4{scale, scale, scale, 0};
}

void advectContents(FluidGrid& grid, const VectorField& centred, float seconds) {
    using dynamics::loadFloat4;
    using dynamics::storeFloat4;
    const TileSet& tiles = grid.tiles;
    const auto pointsOf = [&](std::size_t tile, float sign) {
        Displacements moves;
        for (int axis = 0; axis < 3; ++axis)
            forEachCell(tiles,
                        [&moves, axis, seconds, from = &centred[axis][tile * tiles.cellsPerTile()]](
                            int i, int) { moves[axis][i] = from[i] * seconds; });
        return SamplePoints(tiles, tile, moves, sign);
    };

    // Tiles that have nothing within reach are only cleared.
    std::vector<char> hasContents(tiles.count());
    forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
        hasContents[tile] = static_cast<char>(std::any_of(
            &grid.contents[first], &grid.contents[first] + tiles.cellsPerTile(),
            [](const glm::vec4& cell) { return cell[Smoke] + cell[Heat] + cell[Fuel] > 0; }));
    });

    std::vector<char> isReached(tiles.count());
    Prediction<glm::vec4> prediction(tiles.cellCount());
    forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
        const SamplePoints points = pointsOf(tile, -1);
        isReached[tile] = static_cast<char>(points.reaches(tiles, hasContents));
        if (isReached[tile] == 0) {
            std::fill_n(&prediction.values[first], tiles.cellsPerTile(), glm::vec4(0));
            return;
        }
        points.sample(tiles, grid.contents,
                      [&](std::size_t i, Float4 value, Float4 least, Float4 most) {
                          const bool isSolid = grid.contents[first + i][Solid] > 0;
                          storeFloat4(isSolid ? Float4{0, 0, 0, 1} : withoutSolid(value),
                                      prediction.values[first + i]);
                          storeFloat4(least * Float4{1, 1, 1, 0}, prediction.least[first + i]);
                          storeFloat4(most * Float4{1, 1, 1, 0}, prediction.most[first + i]);
                      });
    });
    forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
        if (isReached[tile] == 0) {
            std::fill_n(&grid.contents[first], tiles.cellsPerTile(), glm::vec4(0));
            return;
        }
        pointsOf(tile, 1).sample(tiles, prediction.values,
                                 [&](std::size_t i, Float4 returned, Float4, Float4) {
                                     glm::vec4& own = grid.contents[first + i];
                                     storeFloat4(corrected(loadFloat4(prediction.values[first + i]),
                                                           loadFloat4(own), withoutSolid(returned),
                                                           loadFloat4(prediction.least[first + i]),
                                                           loadFloat4(prediction.most[first + i])),
                                                 own);
                                 });
    });
}

} // namespace

void advect(FluidGrid& grid, float seconds) {
    const VectorField centred = grid.centredVelocity();
    advectContents(grid, centred, seconds);
    advectVelocity(grid, centred, seconds);
}

} // namespace ember::fluids
