#pragma once

#include "algo/geometry/mesh.h"

#include <span>

namespace ember::volumes {

/// Meshes the isosurface of a field to which each ball adds (1 − r²/size²)³. The iso level gives an
/// isolated ball a diameter of its size. About `detail` facets span a ball, or fewer if the grid
/// would be too large. Vertex positions are relative to `origin`.
geometry::Mesh buildMetaballMesh(std::span<const glm::vec3> positions, std::span<const float> sizes,
                                 double detail, const glm::dvec3& origin);

} // namespace ember::volumes
