#include "algo/fluids/fluid_solver.h"

#include "algo/fluids/advection.h"
#include "algo/fluids/boundaries.h"
#include "algo/fluids/fluid_forces.h"
#include "algo/fluids/projection.h"
#include "algo/noise/value_noise.h"
#include "core/portable_math.h"

#include <bit>

namespace ember::fluids {
namespace {

constexpr int maxSubsteps = 8;
constexpr float cellsPerSubstep = 7;
constexpr int gasToMarginRatio = 16;
constexpr int minMarginCells = 3;
constexpr int maxMarginCells = 12;
constexpr float maxContents = 1000;

/// Less than this is dropped, before it can become a slow subnormal number.
constexpr float minContents = 1e-6F;

/// One step of the solver, for any number of substeps.
class FluidStep {
public:
    FluidStep(const FluidInputs& inputs, float seconds, int substeps)
        : inputs_(inputs), seconds_(seconds / static_cast<float>(substeps)),
          speedLimit_(maxSubsteps * maxAdvectedCells / seconds), boundaries_(inputs),
          burnedFraction_(1 - keptAt(inputs.reaction.burnRate)),
          keptHeat_(keptAt(inputs.reaction.cooling)),
          keptSmoke_(keptAt(inputs.reaction.dissipation)) {
        sources_.reserve(inputs.sources.size());
        for (const Source& source : inputs.sources)
            sources_.emplace_back(source.shape, inputs.gridSize);
    }

    FluidGrid substep(const FluidGrid& before) {
        const float travel = std::min(before.maxSpeed * seconds_, maxAdvectedCells);
        FluidGrid grid = before.onTiles(neededTiles(before, travel));
        advect(grid, seconds_);
        grid.ambientVelocity = inputs_.ambientVelocity;
        boundaries_.applyToContents(grid, travel);

        const VectorField centred = grid.centredVelocity();
        Field<float> expansion(grid.tiles.cellCount(), 0);
        VectorField changes{expansion, expansion, expansion};
        grid.totalSmoke += sumOverTiles(grid.tiles, [&](std::size_t tile, std::size_t first) {
            const double emitted = emit(grid, tile, centred, &expansion[first], changes);
            return emitted +
                   react(std::span(grid.contents).subspan(first, grid.tiles.cellsPerTile()),
                         &expansion[first]);
        });

        applyForces(grid, inputs_.forces, centred, std::move(changes), seconds_);
        boundaries_.applyToVelocity(grid);
        limitSpeed(grid);
        project(grid, expansion);
        boundaries_.extendVelocityIntoSolids(grid);
        limitSpeed(grid);
        return grid;
    }

private:
    float keptAt(float rate) const { return static_cast<float>(portable::exp(-rate * seconds_)); }

    TileSet neededTiles(const FluidGrid& grid, float travel) const {
        std::vector<CellBox> boxes = grid.boxesWhere([](const glm::vec4& cell) {
            return cell[Smoke] + cell[Heat] / 16 + cell[Fuel] > traceAmount;
        });
        for (const Voxelizer& source : sources_)
            boxes.insert(boxes.end(), source.boxes().begin(), source.boxes().end());

        // The air that is simulated round the gas grows with the gas. If it were a fixed number of
        // cells, the motion would change with the resolution.
        CellBox all;
        for (const CellBox& box : boxes)
            all.add(box);
        const int air =
            std::clamp(std::max({all.size().x, all.size().y, all.size().z}) / gasToMarginRatio,
                       minMarginCells, maxMarginCells);
        for (CellBox& box : boxes)
            box = box.grown(glm::ivec3(std::max(air, static_cast<int>(travel) + 2)));
        return {inputs_.gridSize, boxes};
    }

    /// Returns the smoke that was added.
    double emit(FluidGrid& grid, std::size_t tile, const VectorField& centred, float* expansion,
                VectorField& changes) const {
        const CellBox box = grid.tiles.boxOf(tile);
        const CellBox interior = grid.interior();
        double smoke = 0;
        Coverage coverage;
        for (std::size_t which = 0; which < sources_.size(); ++which) {
            if (!sources_[which].cover(box.low, coverage))
                continue;
            const Source& source = inputs_.sources[which];
            for (int i = 0; i < static_cast<int>(grid.tiles.cellsPerTile()); ++i) {
                const std::size_t index = tile * grid.tiles.cellsPerTile() + i;
                const glm::ivec3 cell = box.low + offsetInTile(i);
                if (coverage.fractions[i] == 0 || grid.contents[index][Solid] > 0 ||
                    interior.intersection({cell, cell + 1}).empty())
                    continue;
                const float amount = coverage.fractions[i] * variationOf(source, cell);
                grid.contents[index] += glm::vec4(source.rates * (amount * seconds_), 0);
                smoke += source.rates[Smoke] * (amount * seconds_);
                expansion[i] += source.expansion * amount;

                const glm::vec3 target =
                    source.velocity + coverage.velocities[i] * source.inheritedVelocity;
                const glm::vec3 now(centred[0][index], centred[1][index], centred[2][index]);
                const float lacking =
                    std::max(1 - glm::dot(now, target) / (glm::dot(target, target) + 1e-12F), 0.0F);
                for (int axis = 0; axis < 3; ++axis)
                    changes[axis][index] +=
                        target[axis] * std::min(lacking, 2.0F) * coverage.fractions[i];
            }
        }
        return smoke;
    }

    static float variationOf(const Source& source, const glm::ivec3& cell) {
        if (source.noise == 0)
            return 1;
        const glm::vec3 point =
            (glm::vec3(cell) + 0.5F) * source.pattern.frequency + source.pattern.offset;
        const float value =
            noise::ValueNoise::instance().evolvingAt(point, source.pattern.phase)[3];
        return 1 + source.noise * glm::clamp(4 * value, -1.0F, 1.0F);
    }

    /// Burns, cools and dissipates. Returns the change in the total smoke.
    double react(std::span<glm::vec4> cells, float* expansion) const {
        const Reaction& reaction = inputs_.reaction;
        double change = 0;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            glm::vec4& cell = cells[i];
            if (cell[Smoke] + cell[Heat] + cell[Fuel] == 0 && expansion[i] == 0)
                continue;

            // A rich mixture lacks air, so it burns no faster than one unit of fuel does.
            const float burned =
                cell[Heat] >= reaction.ignition ? std::min(cell[Fuel], 1.0F) * burnedFraction_ : 0;
            const float heat = (cell[Heat] + burned * reaction.heatYield) * keptHeat_;
            const float smoke = (cell[Smoke] + burned * reaction.smokeYield) * keptSmoke_;
            change += smoke - cell[Smoke];
            expansion[i] = glm::clamp(expansion[i] + burned * reaction.expansion / seconds_,
                                      -0.5F / seconds_, 4 / seconds_);

            // Advection keeps concentrations, so the gas is diluted before it expands.
            const float dilution = 1 / (1 + expansion[i] * seconds_);
            const glm::vec3 next(
                smoke * dilution,
                heat / (1 + reaction.radiativeCooling * seconds_ * heat * heat * heat),
                (cell[Fuel] - burned) * dilution);
            for (const Content content : {Smoke, Heat, Fuel})
                cell[content] =
                    next[content] > minContents ? std::min(next[content], maxContents) : 0;
        }
        return change;
    }

    /// Also measures the speed, and replaces anything that is not a number.
    void limitSpeed(FluidGrid& grid) const {
        std::vector<std::int32_t> fastest(grid.tiles.count());
        forEachTile(grid.tiles, [&](std::size_t tile, std::size_t first) {
            // Positive floats sort as their bits do, and a maximum of integers is vectorised.
            std::int32_t bits = 0;
            const float limit = speedLimit_;
            for (Field<float>& component : grid.velocity) {
                for (float& speed :
                     std::span(component).subspan(first, grid.tiles.cellsPerTile())) {
                    speed = std::abs(speed) > 1e-12F ? std::min(limit, std::max(-limit, speed)) : 0;
                    bits = std::max(bits, std::bit_cast<std::int32_t>(std::abs(speed)));
                }
            }
            fastest[tile] = bits;
        });
        grid.maxSpeed = fastest.empty() ? 0 : std::bit_cast<float>(std::ranges::max(fastest));
    }

    const FluidInputs& inputs_;
    float seconds_;
    float speedLimit_;
    Boundaries boundaries_;
    std::vector<Voxelizer> sources_;
    float burnedFraction_;
    float keptHeat_;
    float keptSmoke_;
};

} // namespace

FluidGrid stepFluid(const FluidGrid& before, const FluidInputs& inputs, float seconds) {
    const int substeps =
        std::min(static_cast<int>(before.maxSpeed * seconds / cellsPerSubstep) + 1, maxSubsteps);
    FluidStep step(inputs, seconds, substeps);
    FluidGrid grid = step.substep(before);
    for (int i = 1; i < substeps; ++i)
        grid = step.substep(grid);
    return grid;
}

} // namespace ember::fluids
