#pragma once

#include "sim/capabilities.h"

namespace ember {

/// The settings of a navigation mesh. `navmesh.cpp` describes each member.
struct NavmeshSettings {
    glm::dvec3 extent{30, 8, 30};
    double radius = 0.3;
    double height = 1.8;
    double step = 0.2;
    double slope = 45;
    double cell = 0.15;
    double refresh = 0.5;
};

/// What agents need to build the object's navigation mesh.
Navigation navigationOf(const Moment& moment);

} // namespace ember
