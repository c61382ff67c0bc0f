#pragma once

#include "algo/geometry/mesh.h"

#include <string>
#include <string_view>

/// Meshes made by revolving a profile about Y.
namespace ember::geometry {

/// A capsule of radius one, whose cylinder extends `halfLength` each way along Y.
Mesh capsuleMesh(double halfLength);

const std::vector<std::string>& builtInMeshNames();

/// A mesh that is one unit across, with few enough triangles to instance by the thousand. Returns
/// null for an unknown name.
MeshPtr builtInMesh(std::string_view name);

} // namespace ember::geometry
