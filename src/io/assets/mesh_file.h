#pragma once

#include "algo/geometry/mesh.h"
#include "core/result.h"

namespace ember::io {

/// Face corners at the same position count as one vertex.
constexpr std::size_t maxMeshVertices = 5'000'000;
constexpr std::size_t maxMeshTriangles = 10'000'000;

/// Appends `part` to `merged`, transformed by a matrix that may mirror it.
void appendTransformed(geometry::Mesh& merged, const geometry::Mesh& part,
                       const glm::dmat4& transform);

/// Whether the extension is that of OBJ, PLY, FBX or glTF.
bool isMeshFile(const std::string& path);

/// All of a file's meshes as one, each placed by its node, in metres where the file gives a unit.
/// It has Y up, and a skin is in its rest pose. Materials and animation are left out.
/// A cloud of points has no triangles.
/// `bytes` are the contents of `path`, beside which any other files that it needs are found.
Result<geometry::Mesh> decodeMesh(const std::string& bytes, const std::string& path,
                                  std::vector<std::string>* companions = nullptr);

} // namespace ember::io
