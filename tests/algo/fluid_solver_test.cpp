#include "algo/fluids/fluid_solver.h"
#include "algo/fluids/projection.h"
#include "algo/geometry/primitive.h"
#include "tests/support/random_edits.h"

#include <glm/gtc/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <numbers>

namespace ember::test {
namespace {

using fluids::FluidGrid;

FluidGrid fullGridOf(const glm::ivec3& size) {
    const std::array all{fluids::CellBox{glm::ivec3(0), size}};
    return FluidGrid().onTiles({size, all});
}

template <class Visit>
void forEachStoredCell(const FluidGrid& grid, Visit visit) {
    for (std::size_t i = 0; i < grid.tiles.cellCount(); ++i)
        visit(grid.tiles.boxOf(i / grid.tiles.cellsPerTile()).low +
                  fluids::offsetInTile(static_cast<int>(i % grid.tiles.cellsPerTile())),
              i);
}

bool isInterior(const FluidGrid& grid, const glm::ivec3& cell) {
    return !grid.interior().intersection({cell, cell + 1}).empty();
}

/// The root of the sum of squares, and the largest, over the cells that hold gas.
glm::dvec2 divergenceOf(const FluidGrid& grid) {
    glm::dvec2 measures(0);
    forEachStoredCell(grid, [&](const glm::ivec3& cell, std::size_t i) {
        if (!isInterior(grid, cell) || grid.contents[i][fluids::Solid] > 0)
            return;
        double divergence = 0;
        for (int axis = 0; axis < grid.tiles.dimensions(); ++axis) {
            glm::ivec3 next = cell;
            ++next[axis];
            divergence += grid.velocity[axis][grid.tiles.find(next) * grid.tiles.cellsPerTile() +
                                              fluids::indexInTile(next % 8)] -
                          grid.velocity[axis][i];
        }
        measures = {measures.x + divergence * divergence,
                    std::max(measures.y, std::abs(divergence))};
    });
    return {std::sqrt(measures.x), measures.y};
}

double smokeIn(const FluidGrid& grid) {
    double sum = 0;
    for (const glm::vec4& cell : grid.contents)
        sum += cell[fluids::Smoke];
    return sum;
}

fluids::Source smokeBall(const glm::vec3& centre, float radius) {
    return {.shape = {.capsules = {{centre, centre, radius}}}, .rates = {4, 4, 0}};
}

TEST(FluidProjection, CutsDivergenceAThousandfoldRoundObstacles) {
    for (const glm::ivec3 size : {glm::ivec3(34, 34, 34), {21, 50, 13}, {130, 70, 1}}) {
        for (const bool isSmooth : {false, true}) {
            FluidGrid grid = fullGridOf(size);
            SeededRandom rng(1);
            forEachStoredCell(grid, [&](const glm::ivec3& cell, std::size_t i) {
                const bool isWall = cell.y == 0 || (cell.y == 20 && cell.x < size.x - 5);
                grid.contents[i][fluids::Solid] =
                    isWall || glm::distance(glm::vec3(cell), {10, 10, size.z / 2}) < 4 ? 1 : 0;
                for (int axis = 0; axis < grid.tiles.dimensions(); ++axis)
                    grid.velocity[axis][i] =
                        static_cast<float>(isSmooth ? std::sin(0.07 * cell[axis] + 0.02 * cell.x)
                                                    : rng.between(-1, 1));
            });
            const glm::dvec2 before = divergenceOf(grid);
            fluids::project(grid, fluids::Field<float>(grid.tiles.cellCount(), 0));
            const glm::dvec2 after = divergenceOf(grid);
            EXPECT_LT(after.x, before.x / 1000) << size.x << ' ' << isSmooth;
            EXPECT_LT(after.y, before.y / 1000) << size.x << ' ' << isSmooth;
        }
    }
}

TEST(FluidSolver, ATaylorGreenVortexKeepsItsShape) {
    constexpr int side = 48;
    constexpr double wave = 2 * std::numbers::pi / side;
    constexpr double speed = 24;
    const auto exact = [&](const glm::ivec3& cell, int axis) {
        const glm::dvec2 face =
            glm::dvec2(cell) - 1.0 + (axis == 0 ? glm::dvec2(0, 0.5) : glm::dvec2(0.5, 0));
        return speed * (axis == 0 ? std::sin(wave * face.x) * std::cos(wave * face.y)
                                  : -std::cos(wave * face.x) * std::sin(wave * face.y));
    };
    for (const int depth : {1, 6}) {
        FluidGrid grid = fullGridOf({side + 2, side + 2, depth});
        forEachStoredCell(grid, [&](const glm::ivec3& cell, std::size_t i) {
            grid.contents[i][fluids::Fuel] = 1;
            for (int axis = 0; axis < 2; ++axis)
                grid.velocity[axis][i] = static_cast<float>(exact(cell, axis));
        });
        fluids::FluidInputs inputs{.gridSize = grid.tiles.gridSize()};
        inputs.isClosed.fill(true);

        // The middle of each vortex goes round once.
        for (int step = 0; step < 120; ++step)
            grid = fluids::stepFluid(grid, inputs, 1.0F / 60);

        glm::dvec3 sums(0);
        forEachStoredCell(grid, [&](const glm::ivec3& cell, std::size_t i) {
            for (int axis = 0; axis < 2 && isInterior(grid, cell); ++axis) {
                const double found = grid.velocity[axis][i];
                sums += glm::dvec3(found * exact(cell, axis), found * found,
                                   exact(cell, axis) * exact(cell, axis));
            }
        });
        EXPECT_GT(sums.x / std::sqrt(sums.y * sums.z), 0.99) << depth;
        EXPECT_NEAR(std::sqrt(sums.y / sums.z), 1, 0.1) << depth;
    }
}

TEST(FluidSolver, AClosedBoxKeepsItsSmoke) {
    fluids::FluidInputs inputs{
        .gridSize = glm::ivec3(26),
        .sources = {smokeBall({13, 6, 13}, 4)},
        .forces = {
            .buoyancy = {0, 60, 0}, .vorticity = 4, .turbulence = 40, .turbulencePattern = {0.3F}}};
    inputs.isClosed.fill(true);
    FluidGrid grid;
    for (int step = 0; step < 15; ++step)
        grid = fluids::stepFluid(grid, inputs, 1.0F / 30);
    const double emitted = 4 * 0.5 * 4 / 3 * std::numbers::pi * 64;
    EXPECT_NEAR(smokeIn(grid) / emitted, 1, 0.03);

    inputs.sources.clear();
    for (int step = 0; step < 150; ++step) {
        grid = fluids::stepFluid(grid, inputs, 1.0F / 30);
        ASSERT_NEAR(smokeIn(grid) / emitted, 1, 0.05) << step;
    }

    inputs.isClosed.fill(false);
    inputs.forces.weight = {0, -400, 0};
    for (int step = 0; step < 120; ++step)
        grid = fluids::stepFluid(grid, inputs, 1.0F / 30);
    EXPECT_LT(smokeIn(grid), emitted / 3);
}

TEST(FluidSolver, OnlyTheTilesNearTheGasAreStored) {
    const auto cellsIn = [](int side) {
        const fluids::FluidInputs inputs{.gridSize = glm::ivec3(side),
                                         .sources = {smokeBall({32, 16, 32}, 4)},
                                         .forces = {.buoyancy = {0, 60, 0}}};
        FluidGrid grid;
        for (int step = 0; step < 10; ++step)
            grid = fluids::stepFluid(grid, inputs, 1.0F / 30);
        return grid.tiles.cellCount();
    };
    EXPECT_EQ(cellsIn(256), cellsIn(64));
    EXPECT_LT(cellsIn(256), 64U * 64 * 64 / 8);
}

TEST(FluidVoxelizer, CoversAShapesVolumeAtAnyResolution) {
    const auto coverageOf = [](const fluids::Shape& shape) {
        const FluidGrid grid = fullGridOf(glm::ivec3(48));
        const fluids::Voxelizer voxelizer(shape, grid.tiles.gridSize());
        double sum = 0;
        for (std::size_t tile = 0; tile < grid.tiles.count(); ++tile) {
            if (fluids::Coverage coverage; voxelizer.cover(grid.tiles.boxOf(tile).low, coverage))
                sum += fluids::sumOf(grid.tiles, coverage.fractions);
        }
        return sum;
    };
    for (const float radius : {0.3F, 2.0F, 15.0F}) {
        const glm::vec3 centre(24.3, 23.8, 24.1);
        EXPECT_NEAR(coverageOf({.capsules = {{centre, centre, radius}}}) /
                        (4.0 / 3 * std::numbers::pi * std::pow(radius, 3)),
                    1, radius < 1 ? 0.3 : 0.1);
    }

    const glm::dmat4 turned = glm::rotate(glm::translate(glm::dmat4(1), glm::dvec3(24)), 0.6,
                                          glm::normalize(glm::dvec3(1, 2, 3)));
    for (const double mirror : {1, -1}) {
        fluids::Shape box;
        box.addMesh(*geometry::unitMesh(geometry::Primitive::Box),
                    glm::scale(turned, {20 * mirror, 10, 15}));
        EXPECT_NEAR(coverageOf(box) / 3000, 1, 0.02);
    }
    fluids::Shape sheet{.thickness = 0.1F};
    sheet.addMesh(*geometry::unitMesh(geometry::Primitive::Plane), glm::scale(turned, {30, 1, 30}));
    EXPECT_NEAR(coverageOf(sheet) / (900 * 0.2), 1, 0.1);
}

TEST(FluidSolver, AThickSourceReachesInFromOutsideTheGrid) {
    fluids::Source source{.shape = {.thickness = 6}, .rates = {4, 0, 0}};
    source.shape.addMesh(*geometry::unitMesh(geometry::Primitive::Box),
                         glm::translate(glm::dmat4(1), glm::dvec3(19, 8, 8)));
    const fluids::FluidInputs inputs{.gridSize = glm::ivec3(16), .sources = {source}};
    EXPECT_GT(smokeIn(fluids::stepFluid(FluidGrid(), inputs, 1.0F / 30)), 0);
}

} // namespace
} // namespace ember::test
