#pragma once

#include "algo/geometry/mesh.h"

#include <span>

namespace ember {

/// Each ball adds (1 − r²/size²)³ to a field, and this is where that has the value that makes a
/// lone ball its own size. About `detail` facets span a ball, or fewer if that would take too many.
/// The mesh is measured from `origin`.
Mesh blobSurface(std::span<const glm::vec3> positions, std::span<const float> sizes, double detail,
                 const glm::dvec3& origin);

} // namespace ember
