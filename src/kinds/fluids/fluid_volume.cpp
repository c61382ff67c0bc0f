#include "kinds/fluids/fluid_volume.h"

#include "algo/volumes/firelight.h"
#include "algo/volumes/volume_detail.h"
#include "kinds/fluids/fluid_space.h"

namespace ember::fluids {
namespace {

/// About where a black body begins to glow.
constexpr double dullRedKelvin = 1000;

/// `fraction` is 0 at the flame threshold, and 1 at a heat of 1.
glm::vec4 flameColorAt(const Fluid& fluid, double fraction) {
    if (fluid.flameColors == FlameColors::Gradient)
        return fluid.flameGradient.min.at(std::min(fraction, 1.0));

    // Brightness follows the Stefan–Boltzmann law, as if the hottest flames were at 2,400 K.
    const double relative = glm::mix(dullRedKelvin / 2400, 1.0, fraction);
    return {volumes::blackBodyColor(glm::mix(dullRedKelvin, fluid.temperature, fraction)) *
                static_cast<float>(relative * relative * relative * relative),
            1};
}

std::vector<glm::vec4> flameTableOf(const Fluid& fluid) {
    using Shading = volumes::VolumeShading;
    const glm::vec4 tint = image::toLinear(fluid.flameTint) *
                           glm::vec4(glm::vec3(static_cast<float>(fluid.emissive)), 1);
    std::vector<glm::vec4> table(Shading::flameTableSize, glm::vec4(0));
    for (std::size_t i = 1; i < table.size(); ++i) {
        const double heat =
            Shading::maxHeat * static_cast<double>(i) / (Shading::flameTableSize - 1);
        const double fraction = (heat - fluid.flameThreshold) / (1 - fluid.flameThreshold);
        if (fraction <= 0)
            continue;
        const glm::vec4 color = flameColorAt(fluid, fraction) * tint;
        table[i] = glm::vec4(glm::vec3(color), 1) *
                   (color.a *
                    static_cast<float>(glm::smoothstep(0.0, fluid.flameSoftness + 1e-6, fraction)));
    }
    return table;
}

volumes::VolumeShading shadingOf(const Fluid& fluid) {
    constexpr double fireReachFraction = 0.06;
    return {.albedo = image::toLinear(fluid.smokeColor),
            .selfShadow = static_cast<float>(fluid.selfShadow),
            .ambientOcclusion = static_cast<float>(fluid.ambientOcclusion),
            .castsShadow = fluid.castsShadow,
            .flames = fluid.emissive > 0 ? flameTableOf(fluid) : std::vector<glm::vec4>(),
            .flameDensity = static_cast<float>(fluid.flameDensity),
            .fireScattering = static_cast<float>(fluid.fireScattering),
            .fireReach = static_cast<float>(
                fireReachFraction * std::max({fluid.extent.x, fluid.extent.y, fluid.extent.z})),
            .toonSteps = static_cast<int>(fluid.toonSteps)};
}

/// For each axis, a factor for each cell of the grid, which is 0 outside the box.
std::array<std::vector<float>, 3> edgeFadesOf(const FluidGrid& grid, const Fluid& fluid) {
    std::array<bool, 6> isSharp = fluid.closed.all();
    isSharp[2] = true;
    const CellBox box = grid.interior();
    std::array<std::vector<float>, 3> fades;
    for (int axis = 0; axis < 3; ++axis) {
        const double width = fluid.edgeFade * box.size()[axis] + 1e-6;
        const auto fadeAt = [&](int side, int cellsInside) {
            const bool fadesHere = axis < grid.tiles.dimensions() && !isSharp.at(2 * axis + side);
            return fadesHere ? glm::smoothstep(0.0, width, cellsInside + 0.5) : 1;
        };
        fades.at(axis).resize(grid.tiles.gridSize()[axis], 0);
        for (int i = box.low[axis]; i < box.high[axis]; ++i)
            fades.at(axis)[i] = static_cast<float>(fadeAt(0, i - box.low[axis]) *
                                                   fadeAt(1, box.high[axis] - 1 - i));
    }
    return fades;
}

/// Fills the volume from the cells of `box`. The smoke and the heat fade on through the lag.
void copyCells(const FluidGrid& grid, const Fluid& fluid, const CellBox& box, float threshold,
               volumes::Volume& volume) {
    const float lag = volume.detail.value().lag;
    const auto density =
        static_cast<float>(fluid.density * fluid.smokeColor.a / (1 + fluid.dissipation * lag));
    const auto cell = static_cast<float>(FluidSpace(fluid).cell);
    const auto cooling = static_cast<float>(fluid.cooling * lag);
    const auto radiativeCooling = static_cast<float>(fluid.radiativeCooling * lag);
    const std::array<std::vector<float>, 3> fades = edgeFadesOf(grid, fluid);
    const VectorField centred = grid.centredVelocity();

    volume.extinction.assign(volume.cellCount(), 0);
    volume.heat.assign(volume.cellCount(), 0);
    volume.velocities.assign(volume.cellCount(), grid.ambientVelocity * cell);
    forEachTile(grid.tiles, [&](std::size_t tile, std::size_t first) {
        const CellBox part = grid.tiles.boxOf(tile).intersection(box);
        if (part.empty())
            return;
        volumes::forEachVoxel(
            part.size(), 0, part.size().z, [&](const glm::ivec3& offset, std::size_t) {
                const glm::ivec3 at = part.low + offset;
                const std::size_t from = first + indexInTile(at % tileSide);
                const std::size_t to = volume.indexOf(at - box.low);
                const float fade = fades[0][at.x] * fades[1][at.y] * fades[2][at.z];
                const glm::vec4& contents = grid.contents[from];
                const float heat = contents[Heat];

                // Gas that is still burning stays about as hot.
                const float lost = (cooling + radiativeCooling * heat * heat * heat) *
                                   std::max(1 - 4 * contents[Fuel], 0.0F);
                volume.extinction[to] =
                    density * std::max(contents[Smoke] * fade - threshold, 0.0F);
                volume.heat[to] = heat * fade / (1 + lost);
                volume.velocities[to] =
                    glm::vec3(centred[0][from], centred[1][from], centred[2][from]) * cell;
            });
    });
}

} // namespace

volumes::Volume buildFluidVolume(const FluidGrid& grid, const Fluid& fluid, double lag,
                                 double detailCycles) {
    const volumes::VolumeDetail detail{static_cast<float>(lag), static_cast<float>(fluid.detail),
                                       static_cast<float>(fluid.detailSize),
                                       static_cast<float>(fluid.detailPeriod),
                                       static_cast<float>(glm::fract(detailCycles))};
    volumes::Volume volume{.bounds = {}, .shading = shadingOf(fluid), .detail = detail};

    const float threshold = std::max(static_cast<float>(fluid.smokeThreshold), traceAmount);
    const float minSmoke = fluid.density > 0 ? threshold : HUGE_VALF;
    const float minHeat = fluid.emissive > 0 ? static_cast<float>(fluid.flameThreshold) : HUGE_VALF;
    CellBox box;
    for (const CellBox& part : grid.boxesWhere([=](const glm::vec4& cell) {
             return std::max(cell[Smoke] - minSmoke, cell[Heat] - minHeat) > 0;
         }))
        box.add(part);
    if (box.empty())
        return volume;
    box = box.grown(glm::ivec3(volumes::detailMarginOf(detail, grid.maxSpeed)))
              .intersection(grid.interior());

    const FluidSpace space(fluid);
    volume.size = box.size();
    volume.bounds = {space.origin + glm::dvec3(box.low) * space.cell,
                     space.origin + glm::dvec3(box.high) * space.cell};
    if (fluid.isFlat)
        std::tie(volume.bounds.min.z, volume.bounds.max.z) =
            std::pair(-fluid.extent.z / 2, fluid.extent.z / 2);
    copyCells(grid, fluid, box, threshold, volume);
    return volume;
}

} // namespace ember::fluids
