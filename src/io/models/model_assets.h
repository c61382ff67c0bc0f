#pragma once

#include "io/models/model_file.h"

namespace ember::io {

/// All of a model's meshes as one, each placed by its node, and each node's meshes alone. A skin is
/// in its rest pose. A cloud of points has no triangles.
Result<model::Asset> toMeshAsset(const ModelFile& file);

/// Every node is a joint.
Result<model::Asset> toRigAsset(const ModelFile& file);

/// These read a file in one step. The errors are complete but for the file's name.
Result<model::Asset> decodeMesh(std::string_view bytes, const std::string& path,
                                bool readsMaterials = false,
                                std::vector<std::string>* externalFiles = nullptr);
Result<model::Asset> decodeRig(std::string_view bytes, const std::string& path,
                               std::vector<std::string>* externalFiles = nullptr);

} // namespace ember::io
