#pragma once

#include "io/models/gltf_model.h"
#include "io/models/texture_decoder.h"

namespace ember::io {

/// Reads a glTF file's materials, each once.
class GltfMaterialReader {
public:
    GltfMaterialReader(const tinygltf::Model& model, ModelFile& file)
        : model_(model), file_(file), textures_(file) {}

    /// A primitive with no material, whose index is negative, is white and matte.
    materials::MaterialPtr read(int index);

private:
    materials::PbrMaterial convert(const tinygltf::Material& source);
    void readSpecularGlossiness(const tinygltf::Value& source, materials::PbrMaterial& material);

    template <class TextureInfo>
    materials::TextureMap readMap(const TextureInfo& info, int channel = 0);
    materials::TextureMap readMap(const tinygltf::Value& info);

    const tinygltf::Model& model_;
    ModelFile& file_;
    TextureDecoder textures_;
    std::map<int, materials::MaterialPtr> materials_;
};

} // namespace ember::io
