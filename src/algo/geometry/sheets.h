#pragma once

#include "algo/geometry/mesh.h"

#include <functional>
#include <span>

namespace ember {

/// A level sheet about the origin, of so many points along X and Z, with X running fastest.
Mesh heightFieldMesh(glm::ivec2 points, const glm::dvec2& extent, std::span<const float> heights);

struct TubeRing {
    glm::dvec3 centre;
    double radius;
};

/// Adds an open tube through the rings.
void addTube(std::span<const TubeRing> rings, std::uint32_t sides, Mesh& mesh);

} // namespace ember
