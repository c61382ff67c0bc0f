#pragma once

#include "kinds/fluids/fluid.h"

namespace ember::fluids {

/// Where a fluid's grid lies in its object's space.
struct FluidSpace {
    explicit FluidSpace(const Fluid& fluid);

    double cell;         ///< The side of a cell, in metres.
    glm::dvec3 cells;    ///< Inside the box. They may be too many for an integer.
    glm::dvec3 gridSize; ///< With the cells round the box.
    glm::dvec3 origin;

    glm::dmat4 gridToObject() const;
};

/// A grid that could need more memory than this is refused.
constexpr double maxFluidBytes = 8.0 * (1U << 30U);

std::optional<model::Kind::SettingsError> validateFluid(const model::Object& object);

} // namespace ember::fluids
