#pragma once

#include "algo/rigs/rig.h"
#include "io/gltf_model.h"

namespace ember {

/// Paints the parts of a skin as a glTF file's materials say. It decodes each image once.
class GltfPainter {
public:
    explicit GltfPainter(const tinygltf::Model& model) : model_(model) {}

    void paint(const tinygltf::Primitive& primitive, SkinPart& part);

    /// About the first texture that was left out; empty if none was.
    const std::string& slip() const { return slip_; }

private:
    /// Null if it cannot be read.
    ImagePtr imageAt(int index);

    const tinygltf::Model& model_;
    std::map<int, ImagePtr> images_;
    std::string slip_;
};

} // namespace ember
