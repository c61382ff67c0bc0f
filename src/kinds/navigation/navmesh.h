#pragma once

#include "sim/capabilities.h"

namespace ember::navigation {

/// The settings of a navigation mesh. `navmesh.cpp` describes each member.
struct NavMeshVolumeSettings {
    glm::dvec3 extent{30, 8, 30};
    double agentRadius = 0.3;
    double agentHeight = 1.8;
    double stepHeight = 0.2;
    double maxSlope = 45;
    double cellSize = 0.15;
    double updateInterval = 0.5;
};

/// What agents need to build the object's navigation mesh.
sim::NavMeshRequest navMeshRequestOf(const sim::EvalContext& context);

} // namespace ember::navigation
