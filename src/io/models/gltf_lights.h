#pragma once

#include "io/models/gltf_model.h"
#include "io/models/model_file.h"

namespace ember::io {

/// Adds a node's camera and light, if it has them. Throws `ReadException`.
void readGltfAttachments(const tinygltf::Model& model, const tinygltf::Node& node,
                         std::size_t joint, ModelFile& file);

} // namespace ember::io
