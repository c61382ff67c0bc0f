#pragma once

#include "algo/rigs/rig.h"
#include "io/assets/gltf_model.h"

namespace ember::io {

/// Applies the base colours and textures of glTF materials to skin parts. Each image is decoded
/// once.
class GltfMaterialReader {
public:
    explicit GltfMaterialReader(const tinygltf::Model& model) : model_(model) {}

    void applyMaterial(const tinygltf::Primitive& primitive, rigs::SkinnedMesh& part);

    /// The error for the first texture that could not be read, or an empty string.
    const std::string& readError() const { return readError_; }

private:
    /// Returns null if the image cannot be read.
    image::ImagePtr loadImage(int index);

    const tinygltf::Model& model_;
    std::map<int, image::ImagePtr> images_;
    std::string readError_;
};

} // namespace ember::io
