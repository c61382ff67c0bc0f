#pragma once

#include "algo/mesh.h"
#include "core/result.h"

namespace ember {

constexpr std::size_t mostMeshVertices = 5'000'000;

/// By its extension: OBJ, PLY, FBX or glTF.
bool isMeshFile(const std::string& path);

/// All of a file's meshes as one, each placed by its node, in metres where the file gives a unit.
/// Materials, skins and animation are left out. A cloud of points has no triangles.
/// `bytes` are the contents of `path`, beside which any other files that it needs are found.
Result<Mesh> decodeMesh(const std::string& bytes, const std::string& path);

} // namespace ember
