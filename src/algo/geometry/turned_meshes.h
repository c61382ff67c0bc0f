#pragma once

#include "algo/geometry/mesh.h"

#include <string>
#include <string_view>

/// Meshes made by turning a profile about Y.
namespace ember {

/// Of radius one, with a straight part that reaches `halfLength` each way.
Mesh capsuleMesh(double halfLength);

const std::vector<std::string>& builtInMeshNames();

/// One unit across, and with few enough triangles to draw by the thousand. Null if there is none
/// of that name.
MeshPtr builtInMesh(std::string_view name);

} // namespace ember
