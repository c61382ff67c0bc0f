#pragma once

#include "algo/geometry/mesh.h"
#include "algo/geometry/outline.h"

namespace ember {

/// The edges at which a placed mesh turns away from the eye, and its open borders, in world
/// space. `eye` is a point with `w` 1, or a direction towards an orthographic eye with `w` 0.
Outline silhouette(const Mesh& mesh, const glm::dmat4& world, const glm::dvec4& eye);

} // namespace ember
