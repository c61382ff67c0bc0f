#pragma once

#include "io/models/gltf_model.h"

#include <optional>

namespace ember::io {

/// tinygltf rejects the buffers and accessors that stand in for Draco and meshopt data. This gives
/// a copy of the file without them, or nothing if it is not compressed.
std::optional<std::string> withLoadableCompression(std::string_view bytes);

/// Decodes that copy's data into ordinary buffer views and accessors. Throws `ReadException`.
void decompressGltf(tinygltf::Model& model);

} // namespace ember::io
