#pragma once

#include "algo/geometry/mesh.h"

#include <functional>
#include <span>

namespace ember::geometry {

/// A horizontal grid centred on the origin, with `resolution` vertices along X and Z. In `heights`,
/// X varies fastest.
Mesh heightFieldMesh(glm::ivec2 resolution, const glm::dvec2& extent,
                     std::span<const float> heights);

/// A circular cross-section of a tube.
struct TubeRing {
    glm::dvec3 centre;
    double radius;
};

/// Adds an open tube through the rings.
void addTube(std::span<const TubeRing> rings, std::uint32_t sides, Mesh& mesh);

} // namespace ember::geometry
