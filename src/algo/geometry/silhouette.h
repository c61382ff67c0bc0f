#pragma once

#include "algo/geometry/mesh.h"
#include "algo/geometry/polylines.h"

namespace ember::geometry {

/// The edges between a transformed mesh's front and back faces, and its open borders, in world
/// space. `camera` is a position with `w` = 1, or the direction towards an orthographic camera with
/// `w` = 0.
Polylines silhouetteEdges(const Mesh& mesh, const glm::dmat4& world, const glm::dvec4& camera);

} // namespace ember::geometry
