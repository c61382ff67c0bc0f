#pragma once

#include "io/models/texture_decoder.h"

#include <assimp/scene.h>

namespace ember::io {

/// Where a model's texture is, given the path that the model has for it. That is often from another
/// machine, so ever shorter ends of it are tried beside the model, and then the usual folders. If
/// there is no such file, the result is where it would be.
std::string findModelTexture(std::string named, const std::string& modelPath);

/// The texture files that a scene's materials name.
std::vector<std::string> externalTexturesOf(const aiScene& scene, const std::string& modelPath);

/// Whether Blender wrote the file, which gives its materials and lights their own meanings.
bool isFromBlender(const aiScene& scene);

/// Converts each of the materials of an OBJ or FBX file, as Blender's importers do.
std::vector<materials::MaterialPtr>
readAssimpMaterials(const aiScene& scene, const std::string& modelPath, ModelFile& file);

/// Whether Assimp made it up, for meshes that have none.
bool isDefaultMaterial(const aiMaterial& material);

} // namespace ember::io
