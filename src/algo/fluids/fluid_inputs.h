#pragma once

#include "algo/fluids/voxelizer.h"

#include <functional>

namespace ember::fluids {

/// Where `noise::ValueNoise` is read for a point of the grid.
struct NoisePattern {
    float frequency = 1; ///< Per cell.
    glm::vec3 offset{0};
    float phase = 0;
};

/// A region that adds to the gas.
struct Source {
    Shape shape;
    glm::vec3 rates{0};  ///< Smoke, heat and fuel, per second.
    float expansion = 0; ///< Per second.

    /// The gas inside is sped up to this, plus a fraction of the shape's own velocity.
    glm::vec3 velocity{0};
    float inheritedVelocity = 0;
    float noise = 0; ///< At 1, the rates vary from nothing to about double.
    NoisePattern pattern{};
};

/// A solid that the gas flows round.
struct Collider {
    Shape shape;
    glm::mat4x3 velocity{0}; ///< From a point to the velocity there.
};

/// How the contents of a cell change. Rates are per second.
struct Reaction {
    float ignition = 0; ///< The heat that fuel needs to burn.
    float burnRate = 0;

    /// What burning one unit of fuel gives.
    float heatYield = 0;
    float smokeYield = 0;
    float expansion = 0;

    float cooling = 0;
    float radiativeCooling = 0; ///< The same at a heat of 1. It grows with the cube of the heat.
    float dissipation = 0;
};

/// Writes the forces on a batch of cells, given their centres and velocities.
using ExternalForces = std::function<void(const dynamics::KinematicBatch&, dynamics::ForceBatch&)>;

/// What accelerates the gas.
struct Forces {
    glm::vec3 buoyancy{0}; ///< For a heat of 1.
    glm::vec3 weight{0};   ///< For a smoke of 1.
    float drag = 0;        ///< Towards the ambient velocity, per second.
    float vorticity = 0;   ///< The strength of the vorticity confinement.
    float turbulence = 0;  ///< An acceleration, wherever there is smoke or heat.
    NoisePattern turbulencePattern{};
    ExternalForces external{}; ///< May be empty.
};

/// All that acts on a gas during one step.
struct FluidInputs {
    glm::ivec3 gridSize{1};
    std::array<bool, 6> isClosed{}; ///< The lower and the upper side, for each axis in turn.
    std::vector<Source> sources{};
    std::vector<Collider> colliders{};
    Reaction reaction{};
    Forces forces{};
    glm::vec3 ambientVelocity{0};
};

} // namespace ember::fluids
