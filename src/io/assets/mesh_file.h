#pragma once

#include "algo/geometry/mesh.h"
#include "core/result.h"

namespace ember {

/// Face corners at the same position count as one vertex.
constexpr std::size_t mostMeshVertices = 5'000'000;
constexpr std::size_t mostMeshTriangles = 10'000'000;

/// Appends `part` to `merged`, transformed by a matrix that may mirror it.
void appendPlaced(Mesh& whole, const Mesh& part, const glm::dmat4& placing);

/// Whether the extension is that of OBJ, PLY, FBX or glTF.
bool isMeshFile(const std::string& path);

/// Merges all of a file's meshes, each transformed by its node. The result is Y-up, and in metres
/// if the file declares a unit. Skins are in their rest pose, materials and animation are ignored,
/// and a point cloud has no triangles. `bytes` are the contents of `path`, and external files are
/// resolved relative to it.
Result<Mesh> decodeMesh(const std::string& bytes, const std::string& path);

} // namespace ember
