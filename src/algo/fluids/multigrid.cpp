#include "algo/fluids/multigrid.h"

#include <deque>
#include <utility>

namespace ember::fluids {
namespace {

constexpr int maxIterations = 40;

/// The squared residual can rise for a while. If it rises this much, there is no solution.
constexpr double divergingRatio = 1e4;

/// Two Jacobi steps with these weights make a Chebyshev smoother for the high frequencies.
constexpr std::array<float, 2> jacobiWeights{0.57F, 1.85F};

/// Summing blocks of cells makes the coarse operator about twice too stiff.
constexpr float coarseOperatorScale = 0.54F;

/// One grid of the hierarchy. A cell of the next is a block of 2×2×2 of its cells.
struct Level {
    TileSet tiles;
    Field<float> diagonal{};
    Field<float> inverseDiagonal{};

    /// How strongly a cell depends on the one before and the one after it, for each axis in turn.
    /// They are empty on the finest level, where each is 1.
    std::array<Field<float>, 6> couplings{};
    Field<float> rightSide{};
    Field<float> solution{};
    Field<float> scratch{};

    bool isFinest() const { return couplings[0].empty(); }

    void finishSetup() {
        for (Field<float>* field : {&inverseDiagonal, &solution, &scratch})
            field->resize(tiles.cellCount());
        forEachTile(tiles, [&](std::size_t, std::size_t first) {
            // Rounding leaves a trace where a sealed region has become one cell.
            forEachCell(tiles, [from = &diagonal[first], to = &inverseDiagonal[first]](int i, int) {
                to[i] = from[i] > 1e-3F ? 1 / from[i] : 0;
            });
        });
    }

    /// Calls `use(i, product)` for each cell of a tile, with the operator applied to `field`.
    template <class Use>
    void multiply(const Field<float>& field, std::size_t tile, const Use& use) const {
        const PaddedTile x(tiles, field, tile);
        const std::size_t first = tile * tiles.cellsPerTile();
        const float* own = &diagonal[first];
        if (isFinest()) {
            forEachCell(tiles, [&, use](int i, int at) {
                const float around = (x.before(at, 0) + x.after(at, 0)) +
                                     (x.before(at, 1) + x.after(at, 1)) +
                                     (x.before(at, 2) + x.after(at, 2));
                use(i, own[i] > 0 ? own[i] * x[at] - around : 0);
            });
            return;
        }
        std::array<const float*, 6> weights{};
        for (std::size_t side = 0; side < weights.size(); ++side)
            weights[side] = &couplings[side][first];
        forEachCell(tiles, [&, use](int i, int at) {
            use(i, own[i] * x[at] -
                       ((weights[0][i] * x.before(at, 0) + weights[1][i] * x.after(at, 0)) +
                        (weights[2][i] * x.before(at, 1) + weights[3][i] * x.after(at, 1)) +
                        (weights[4][i] * x.before(at, 2) + weights[5][i] * x.after(at, 2))));
        });
    }

    /// The first Jacobi step, from a solution of 0.
    void startSmoothing(float weight) {
        forEachTile(tiles, [&](std::size_t, std::size_t first) {
            forEachCell(tiles,
                        [weight, b = &rightSide[first], inverse = &inverseDiagonal[first],
                         x = &solution[first]](int i, int) { x[i] = weight * inverse[i] * b[i]; });
        });
    }

    void smooth(float weight) {
        forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
            multiply(solution, tile,
                     [weight, b = &rightSide[first], inverse = &inverseDiagonal[first],
                      x = &solution[first], next = &scratch[first]](int i, float product) {
                         next[i] = x[i] + weight * inverse[i] * (b[i] - product);
                     });
        });
        std::swap(solution, scratch);
    }

    /// Where the blocks of one of its tiles begin in the fields of the next level.
    std::size_t firstBlockOf(std::size_t tile, const Level& coarse) const {
        const glm::ivec3 cell = tiles.boxOf(tile).low / 2;
        const auto parent = static_cast<std::size_t>(coarse.tiles.find(cell));
        return parent * coarse.tiles.cellsPerTile() + indexInTile(cell % tileSide);
    }
};

/// Writes the sum of each block of a tile to its cell in the coarse tile.
void sumBlocks(int depth, const TileValues<float>& fine, float scale, float* coarse) {
    for (int z = 0; z < depth; z += 2) {
        for (int y = 0; y < tileSide; y += 2) {
            const float* row = &fine[indexInTile({0, y, z})];
            std::array<float, tileSide> sums;
            for (int x = 0; x < tileSide; ++x)
                sums[x] = row[x] + row[x + tileSide];
            for (int x = 0; depth > 1 && x < tileSide; ++x)
                sums[x] += row[x + tileSide * tileSide] + row[x + tileSide * (tileSide + 1)];
            for (int x = 0; x < tileSide; x += 2)
                coarse[indexInTile({x / 2, y / 2, z / 2})] = scale * (sums[x] + sums[x + 1]);
        }
    }
}

/// Couplings across a block's faces add up, and those inside it come off its diagonal.
void coarsenTile(const Level& fine, std::size_t tile, Level& coarse) {
    const TileSet& tiles = fine.tiles;
    const std::size_t first = tile * tiles.cellsPerTile();
    const std::size_t block = fine.firstBlockOf(tile, coarse);
    const PaddedTile diagonals(tiles, fine.diagonal, tile);
    TileValues<float> remaining;
    std::copy_n(&fine.diagonal[first], tiles.cellsPerTile(), remaining.begin());

    for (int side = 0; side < 2 * tiles.dimensions(); ++side) {
        const int isAfter = side % 2;
        const int axis = side / 2;
        TileValues<float> weights;
        if (fine.isFinest()) {
            const int stride = PaddedTile::strides[axis] * (2 * isAfter - 1);
            forEachCell(tiles, [&](int i, int at) {
                weights[i] = diagonals[at] * diagonals[at + stride] > 0 ? 1.0F : 0.0F;
            });
        } else {
            std::copy_n(&fine.couplings[side][first], tiles.cellsPerTile(), weights.begin());
        }
        forEachCell(tiles, [&](int i, int) {
            const float inside = weights[i] * static_cast<float>((i >> (3 * axis) & 1) ^ isAfter);
            remaining[i] -= inside;
            weights[i] -= inside;
        });
        sumBlocks(tiles.depth(), weights, coarseOperatorScale, &coarse.couplings[side][block]);
    }
    sumBlocks(tiles.depth(), remaining, coarseOperatorScale, &coarse.diagonal[block]);
}

Level coarsened(const Level& fine) {
    std::vector<CellBox> boxes;
    for (std::size_t tile = 0; tile < fine.tiles.count(); ++tile) {
        const glm::ivec3 cell = fine.tiles.boxOf(tile).low / 2;
        boxes.push_back({cell, cell + 1});
    }

    // The size stays above 1, so that the tiles keep their shape.
    const glm::ivec3 size = fine.tiles.gridSize();
    Level coarse{{glm::max((size + 1) / 2, glm::min(size, 2)), boxes}};
    for (Field<float>& field : coarse.couplings)
        field.assign(coarse.tiles.cellCount(), 0);
    coarse.diagonal.assign(coarse.tiles.cellCount(), 0);
    coarse.rightSide.assign(coarse.tiles.cellCount(), 0);
    forEachTile(fine.tiles,
                [&](std::size_t tile, std::size_t) { coarsenTile(fine, tile, coarse); });
    coarse.finishSetup();
    return coarse;
}

void restrictResidual(const Level& fine, Level& coarse) {
    forEachTile(fine.tiles, [&](std::size_t tile, std::size_t first) {
        TileValues<float> residual;
        fine.multiply(fine.solution, tile,
                      [&residual, b = &fine.rightSide[first]](int i, float product) {
                          residual[i] = b[i] - product;
                      });
        sumBlocks(fine.tiles.depth(), residual, 1,
                  &coarse.rightSide[fine.firstBlockOf(tile, coarse)]);
    });
}

void addCorrection(const Level& coarse, Level& fine) {
    forEachTile(fine.tiles, [&](std::size_t tile, std::size_t first) {
        const float* blocks = &coarse.solution[fine.firstBlockOf(tile, coarse)];
        TileValues<float> correction;
        for (int i = 0; i < static_cast<int>(fine.tiles.cellsPerTile()); i += tileSide) {
            const float* row = blocks + indexInTile(offsetInTile(i) / 2);
            for (int x = 0; x < tileSide; ++x)
                correction[i + x] = row[x / 2];
        }
        forEachCell(fine.tiles, [&correction, x = &fine.solution[first],
                                 inverse = &fine.inverseDiagonal[first]](int i, int) {
            const float added = correction[i];
            x[i] += inverse[i] > 0 ? added : 0;
        });
    });
}

/// Approximates the finest level's solution. It is symmetric, as conjugate gradients need.
void runVCycle(std::deque<Level>& levels) {
    for (std::size_t i = 0; i < levels.size(); ++i) {
        levels[i].startSmoothing(jacobiWeights[0]);
        levels[i].smooth(jacobiWeights[1]);
        if (i + 1 < levels.size())
            restrictResidual(levels[i], levels[i + 1]);
    }
    for (std::size_t i = levels.size(); i-- > 0;) {
        if (i + 1 < levels.size())
            addCorrection(levels[i + 1], levels[i]);
        levels[i].smooth(jacobiWeights[1]);
        levels[i].smooth(jacobiWeights[0]);
    }
}

double dotProduct(const TileSet& tiles, const Field<float>& a, const Field<float>& b) {
    return sumOverTiles(tiles, [&](std::size_t, std::size_t first) {
        TileValues<float> products;
        forEachCell(tiles, [&products, x = &a[first], y = &b[first]](int i, int) {
            products[i] = x[i] * y[i];
        });
        return sumOf(tiles, products);
    });
}

/// Sets `sum` to `a` plus `b` times `factor`. It may be one of them.
void addScaled(const TileSet& tiles, const Field<float>& a, const Field<float>& b, double factor,
               Field<float>& sum) {
    forEachTile(tiles, [&](std::size_t, std::size_t first) {
        forEachCell(tiles, [x = &a[first], y = &b[first], to = &sum[first],
                            scale = static_cast<float>(factor)](int i, int) {
            to[i] = x[i] + scale * y[i];
        });
    });
}

} // namespace

Field<float> solvePoisson(const TileSet& tiles, const Field<float>& diagonal,
                          Field<float> rightSide, double tolerance) {
    Field<float> result(tiles.cellCount(), 0);
    const double initial = dotProduct(tiles, rightSide, rightSide);
    if (!(initial > 1e-20))
        return result;

    std::deque<Level> levels;
    Level& finest = levels.emplace_back(
        Level{.tiles = tiles, .diagonal = diagonal, .rightSide = std::move(rightSide)});
    finest.finishSetup();
    while (glm::any(glm::greaterThan(levels.back().tiles.gridSize(), glm::ivec3(2))))
        levels.push_back(coarsened(levels.back()));

    Field<float>& residual = finest.rightSide;
    Field<float> direction(tiles.cellCount(), 0);
    double smallest = initial;
    Field<float> best; // Set while the residual is above its smallest.
    double previousAlignment = 1;
    for (int iteration = 0; iteration < maxIterations; ++iteration) {
        runVCycle(levels);
        const double alignment = dotProduct(tiles, residual, finest.solution);
        addScaled(tiles, finest.solution, direction,
                  alignment / std::exchange(previousAlignment, alignment), direction);

        Field<float>& product = finest.scratch;
        const double curvature = sumOverTiles(tiles, [&](std::size_t tile, std::size_t first) {
            TileValues<float> terms;
            finest.multiply(
                direction, tile,
                [&terms, to = &product[first], along = &direction[first]](int i, float value) {
                    to[i] = value;
                    terms[i] = value * along[i];
                });
            return sumOf(tiles, terms);
        });
        addScaled(tiles, residual, product, -alignment / curvature, residual);

        const double left = dotProduct(tiles, residual, residual);
        if (!(left < divergingRatio * smallest))
            break;
        if (left < smallest)
            best.clear();
        else if (best.empty())
            best = result;
        addScaled(tiles, result, direction, alignment / curvature, result);
        smallest = std::min(smallest, left);
        if (left <= initial * tolerance * tolerance)
            break;
    }
    return best.empty() ? std::move(result) : std::move(best);
}

} // namespace ember::fluids
