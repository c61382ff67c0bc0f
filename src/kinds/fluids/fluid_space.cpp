#include "kinds/fluids/fluid_space.h"

#include "algo/fluids/fluid_solver.h"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

namespace ember::fluids {

FluidSpace::FluidSpace(const Fluid& fluid)
    : cell(std::max({fluid.extent.x, fluid.extent.y, fluid.isFlat ? 0 : fluid.extent.z}) /
           static_cast<double>(fluid.resolution)),
      cells(glm::max(glm::round(fluid.extent / cell), 1.0)), gridSize(cells + 2.0) {
    if (fluid.isFlat)
        cells.z = gridSize.z = 1;

    // The bottom stays exactly where it is, since it often stands on a floor.
    origin = -gridSize * (cell / 2);
    origin.y = -fluid.extent.y / 2 - cell;
}

glm::dmat4 FluidSpace::gridToObject() const {
    return glm::scale(glm::translate(glm::dmat4(1), origin), glm::dvec3(cell));
}

std::optional<model::Kind::SettingsError> validateFluid(const model::Object& object) {
    const FluidSpace space(object.stored<Fluid>());
    const glm::dvec3 stored = glm::ceil(space.gridSize / double{tileSide}) * double{tileSide};
    const double bytes =
        stored.x * stored.y * (space.gridSize.z > 1 ? stored.z : 1) * peakBytesPerCell;
    if (bytes <= maxFluidBytes)
        return std::nullopt;
    constexpr double gibibyte = 1U << 30U;
    return model::Kind::SettingsError{
        "resolution", fmt::format("a grid of {:.0f}×{:.0f}×{:.0f} cells can need {:.1f} GiB of "
                                  "memory, and the limit is {:.0f} GiB; lower the resolution",
                                  space.cells.x, space.cells.y, space.cells.z, bytes / gibibyte,
                                  maxFluidBytes / gibibyte)};
}

} // namespace ember::fluids
