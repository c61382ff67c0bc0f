#include "algo/fluids/fluid_forces.h"

#include "algo/noise/value_noise.h"

namespace ember::fluids {
namespace {

/// Vorticity confinement: it pushes the gas round each vortex, against numerical diffusion.
void addConfinement(const FluidGrid& grid, const VectorField& centred, float gain,
                    VectorField& changes) {
    const TileSet& tiles = grid.tiles;
    const float depthWeight = tiles.dimensions() == 3 ? 0.5F : 0;
    const auto gradientOf = [depthWeight](const PaddedTile& values, int at) {
        return glm::vec3(0.5F * (values.after(at, 0) - values.before(at, 0)),
                         0.5F * (values.after(at, 1) - values.before(at, 1)),
                         depthWeight * (values.after(at, 2) - values.before(at, 2)));
    };

    VectorField curl;
    Field<float> strength(tiles.cellCount());
    for (Field<float>& component : curl)
        component.resize(tiles.cellCount());
    forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
        const PaddedTile u(tiles, centred[0], tile, grid.ambientVelocity.x);
        const PaddedTile v(tiles, centred[1], tile, grid.ambientVelocity.y);
        const PaddedTile w(tiles, centred[2], tile, grid.ambientVelocity.z);
        forEachCell(tiles, [&, gradientOf, x = &curl[0][first], y = &curl[1][first],
                            z = &curl[2][first], length = &strength[first]](int i, int at) {
            const glm::vec3 du = gradientOf(u, at);
            const glm::vec3 dv = gradientOf(v, at);
            const glm::vec3 dw = gradientOf(w, at);
            const glm::vec3 spin(dw.y - dv.z, du.z - dw.x, dv.x - du.y);
            x[i] = spin.x;
            y[i] = spin.y;
            z[i] = spin.z;
            length[i] = glm::length(spin);
        });
    });

    forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
        const PaddedTile lengths(tiles, strength, tile);
        forEachCell(tiles, [&lengths, gradientOf, gain, x = &curl[0][first], y = &curl[1][first],
                            z = &curl[2][first], cells = &grid.contents[first],
                            toX = &changes[0][first], toY = &changes[1][first],
                            toZ = &changes[2][first]](int i, int at) {
            // Empty air is left alone, since the edge of the stored tiles would stir it.
            const float gasWeight = std::min(20 * (cells[i][Smoke] + cells[i][Heat]), 1.0F);
            const glm::vec3 inwards = gradientOf(lengths, at);
            const glm::vec3 push = glm::cross(inwards, glm::vec3(x[i], y[i], z[i])) *
                                   (gain * gasWeight / (glm::length(inwards) + 1e-3F));
            toX[i] += push.x;
            toY[i] += push.y;
            toZ[i] += push.z;
        });
    });
}

void addBuoyancyAndTurbulence(const FluidGrid& grid, const Forces& forces, std::size_t tile,
                              float seconds, VectorField& changes) {
    const noise::ValueNoise& noise = noise::ValueNoise::instance();
    const NoisePattern& pattern = forces.turbulencePattern;
    const std::size_t first = tile * grid.tiles.cellsPerTile();
    const glm::vec3 origin = glm::vec3(grid.tiles.boxOf(tile).low) + 0.5F;
    for (int i = 0; i < static_cast<int>(grid.tiles.cellsPerTile()); ++i) {
        const glm::vec4& cell = grid.contents[first + i];
        const float gasWeight = std::min(2 * (cell[Smoke] + cell[Heat]), 1.0F);
        if (gasWeight < 1e-3F)
            continue;
        glm::vec3 acceleration = forces.buoyancy * cell[Heat] + forces.weight * cell[Smoke];
        if (forces.turbulence > 0) {
            const dynamics::Float4 gust = noise.evolvingAt(
                (origin + glm::vec3(offsetInTile(i))) * pattern.frequency + pattern.offset,
                pattern.phase);
            acceleration += glm::vec3(gust[0], gust[1], gust[2]) * (forces.turbulence * gasWeight);
        }
        for (int axis = 0; axis < 3; ++axis)
            changes[axis][first + i] += acceleration[axis] * seconds;
    }
}

/// Drag is implicit, so it is stable however strong it is.
void addExternalForces(const TileSet& tiles, const ExternalForces& external,
                       const VectorField& centred, std::size_t tile, float seconds,
                       VectorField& changes) {
    const glm::vec3 origin = glm::vec3(tiles.boxOf(tile).low) + 0.5F;
    for (std::size_t begin = 0; begin < tiles.cellsPerTile(); begin += dynamics::batchSize) {
        const std::size_t first = tile * tiles.cellsPerTile() + begin;
        dynamics::KinematicBatch cells;
        cells.count = std::min(dynamics::batchSize, tiles.cellsPerTile());
        for (std::size_t i = 0; i < cells.count; ++i)
            cells.position.set(i, origin + glm::vec3(offsetInTile(static_cast<int>(begin + i))));
        for (int axis = 0; axis < 3; ++axis)
            std::copy_n(&centred[axis][first], cells.count, cells.velocity[axis].begin());

        dynamics::ForceBatch forces{};
        external(cells, forces);
        for (std::size_t i = 0; forces.hasQuadraticDrag && i < cells.count; ++i)
            forces.drag[i] += forces.quadraticDrag[i] * glm::length(cells.velocity.at(i));
        for (int axis = 0; axis < 3; ++axis) {
            float* to = &changes[axis][first];
            for (std::size_t i = 0; i < cells.count; ++i)
                to[i] += (forces.acceleration[axis][i] - forces.drag[i] * cells.velocity[axis][i]) *
                         seconds / (1 + forces.drag[i] * seconds);
        }
    }
}

} // namespace

void applyForces(FluidGrid& grid, const Forces& forces, const VectorField& centred,
                 VectorField changes, float seconds) {
    const TileSet& tiles = grid.tiles;
    if (forces.vorticity > 0)
        addConfinement(grid, centred, std::min(forces.vorticity * seconds, 0.5F), changes);
    forEachTile(tiles, [&](std::size_t tile, std::size_t) {
        addBuoyancyAndTurbulence(grid, forces, tile, seconds, changes);
        if (forces.external)
            addExternalForces(tiles, forces.external, centred, tile, seconds, changes);
    });

    const float kept = 1 / (1 + forces.drag * seconds);
    forEachTile(tiles, [&](std::size_t tile, std::size_t first) {
        for (int axis = 0; axis < tiles.dimensions(); ++axis) {
            const PaddedTile change(tiles, changes[axis], tile);
            forEachCell(tiles, [&change, axis, kept, ambient = grid.ambientVelocity[axis],
                                faces = &grid.velocity[axis][first]](int i, int at) {
                faces[i] = ambient + (faces[i] - ambient) * kept +
                           (change[at] + change.before(at, axis)) / 2;
            });
        }
    });
}

} // namespace ember::fluids
