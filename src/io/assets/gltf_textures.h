#pragma once

#include "algo/rigs/rig.h"
#include "io/assets/gltf_model.h"

namespace ember {

/// Paints the parts of a skin as a glTF file's materials say. It decodes each image once.
class GltfPainter {
public:
    explicit GltfPainter(const tinygltf::Model& model) : model_(model) {}

    void paint(const tinygltf::Primitive& primitive, SkinPart& part);

    /// About the first texture that could not be read; empty if all could.
    const std::string& readError() const { return readError_; }

private:
    /// Null if it cannot be read.
    ImagePtr imageAt(int index);

    const tinygltf::Model& model_;
    std::map<int, ImagePtr> images_;
    std::string readError_;
};

} // namespace ember
