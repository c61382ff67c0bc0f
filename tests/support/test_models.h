#pragma once

#include "io/models/model_assets.h"

namespace ember::test {

/// The merged mesh of a model file.
inline Result<geometry::Mesh> decodeTestMesh(const std::string& bytes, const std::string& path,
                                             bool readsMaterials = false) {
    const Result<model::Asset> asset = io::decodeMesh(bytes, path, readsMaterials);
    return asset ? Result<geometry::Mesh>(*asset->mesh) : asset.error();
}

inline const image::ImagePtr& baseColorImageOf(const rigs::SkinnedMesh& part) {
    return part.material->map(materials::MapSlot::BaseColor).image;
}

} // namespace ember::test
