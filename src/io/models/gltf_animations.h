#pragma once

#include "algo/rigs/clip.h"
#include "io/models/gltf_model.h"

namespace ember::io {

/// What a glTF node has become.
struct GltfNodeTarget {
    std::size_t joint = 0;
    std::pair<std::size_t, std::size_t> morphs{}; ///< The first morph's index, and the count.
};

/// `targets` are by node. Channels for other nodes are left out. Throws `ReadException`.
std::vector<rigs::Clip> readGltfClips(const tinygltf::Model& model,
                                      const std::map<int, GltfNodeTarget>& targets);

} // namespace ember::io
