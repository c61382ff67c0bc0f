#pragma once

#include "algo/geometry/mesh.h"
#include "core/result.h"

namespace ember {

/// Merges the default scene of a text or binary glTF file into one mesh. Missing normals are zero.
Result<Mesh> decodeGltfMesh(std::string_view bytes, const std::string& folder);

} // namespace ember
