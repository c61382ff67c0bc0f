#pragma once

#include "algo/geometry/mesh.h"

namespace ember::geometry {

/// How UVs are made from positions. Each projection fits the texture to the mesh's bounds.
enum class UvProjection {
    Box,      ///< Each face takes it, upright, along the nearest axis.
    Sphere,   ///< Longitude and latitude, with the middle of the image facing +Z.
    Cylinder, ///< Round Y in the same way, and from above on the caps.
    Top,      ///< From above, with the top of the image towards −Z.
};

/// The box projection of a point in a unit cube about the origin.
glm::vec2 boxUv(const glm::vec3& point, const glm::vec3& normal);

/// A copy with a vertex for each index, in that order, and UVs that are fitted to `bounds`.
Mesh projectUvs(const Mesh& mesh, UvProjection projection, const Bounds& bounds);

/// The same, fitted to the mesh's own bounds. It is cached for as long as the mesh lives.
MeshPtr withProjectedUvs(const MeshPtr& mesh, UvProjection projection);

/// A copy of `deformed` with the vertex order and UVs of `projected`, which is its rest pose.
Mesh withUvsOf(const Mesh& deformed, const Mesh& projected);

} // namespace ember::geometry
