#pragma once

#include "algo/geometry/mesh.h"
#include "core/result.h"

namespace ember::io {

/// The default scene of a text or binary glTF file as one mesh. Missing normals are zero.
Result<geometry::Mesh> decodeGltfMesh(std::string_view bytes, const std::string& folder,
                                      std::vector<std::string>* companions = nullptr);

} // namespace ember::io
