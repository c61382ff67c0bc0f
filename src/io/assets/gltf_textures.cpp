#include "io/assets/gltf_textures.h"

#include "io/assets/image_file.h"

#include <glm/gtc/type_ptr.hpp>

namespace ember::io {
namespace {

constexpr int maxGltfTextureSide = 2048;
constexpr std::size_t maxGltfTextures = 32;

std::string encodedImageBytes(const tinygltf::Model& model, const tinygltf::Image& image) {
    if (image.bufferView < 0)
        return {image.image.begin(), image.image.end()};
    const tinygltf::BufferView& view =
        gltfEntry(model.bufferViews, image.bufferView, "buffer view");
    const std::vector<unsigned char>& data = gltfEntry(model.buffers, view.buffer, "buffer").data;
    if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset)
        return {};
    const auto first = data.begin() + static_cast<std::ptrdiff_t>(view.byteOffset);
    return {first, first + static_cast<std::ptrdiff_t>(view.byteLength)};
}

/// Applies `KHR_texture_transform`: scale, then rotation, then offset.
std::vector<glm::vec2> applyTextureTransform(const std::vector<glm::vec4>& uvs,
                                             const tinygltf::TextureInfo& textureInfo) {
    const auto field = [&](const char* name) {
        return extensionField(textureInfo.extensions, "KHR_texture_transform", name);
    };
    const auto pair = [&](const char* name, float fallback) {
        const tinygltf::Value value = field(name);
        return value.ArrayLen() == 2
                   ? glm::vec2(value.Get(0).GetNumberAsDouble(), value.Get(1).GetNumberAsDouble())
                   : glm::vec2(fallback);
    };
    const glm::vec2 scale = pair("scale", 1);
    const glm::vec2 offset = pair("offset", 0);
    const auto angle = static_cast<float>(field("rotation").GetNumberAsDouble());
    const glm::mat2 rotation(std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle));

    std::vector<glm::vec2> transformed;
    transformed.reserve(uvs.size());
    for (const glm::vec4& uv : uvs)
        transformed.push_back(rotation * (glm::vec2(uv) * scale) + offset);
    return transformed;
}

int textureSourceIndex(const tinygltf::Texture& texture) {
    const tinygltf::Value webp = extensionField(texture.extensions, "EXT_texture_webp", "source");
    return texture.source < 0 && webp.IsNumber() ? webp.GetNumberAsInt() : texture.source;
}

} // namespace

void GltfMaterialReader::applyMaterial(const tinygltf::Primitive& primitive,
                                       rigs::SkinnedMesh& part) {
    if (primitive.material < 0)
        return;
    const auto& material =
        gltfEntry(model_.materials, primitive.material, "material").pbrMetallicRoughness;
    part.color = glm::make_vec4(material.baseColorFactor.data());

    const tinygltf::TextureInfo& textureInfo = material.baseColorTexture;
    if (textureInfo.index < 0 || textureInfo.index >= std::ssize(model_.textures))
        return;
    const tinygltf::Value otherSet =
        extensionField(textureInfo.extensions, "KHR_texture_transform", "texCoord");
    const std::vector<glm::vec4> uvs =
        readAttribute(model_, primitive.attributes,
                      fmt::format("TEXCOORD_{}", otherSet.IsNumber() ? otherSet.GetNumberAsInt()
                                                                     : textureInfo.texCoord));
    if (uvs.size() == part.mesh.vertices.size())
        part.texture = loadImage(textureSourceIndex(model_.textures[textureInfo.index]));
    if (part.texture)
        part.mesh.uvs = applyTextureTransform(uvs, textureInfo);
}

image::ImagePtr GltfMaterialReader::loadImage(int index) {
    if (index < 0 || index >= std::ssize(model_.images))
        return nullptr;
    if (const auto known = images_.find(index); known != images_.end())
        return known->second;

    const std::string bytes = encodedImageBytes(model_, model_.images[index]);
    Result<image::Image> image = Error{{}, {}, "is missing"};
    if (images_.size() >= maxGltfTextures)
        image = Error{{}, {}, fmt::format("is past the limit of {}", maxGltfTextures)};
    else if (!bytes.empty())
        image = decodeImage(bytes, maxGltfTextureSide);
    if (!image && readError_.empty())
        readError_ = fmt::format("has a texture, image {}, that {}", index, image.error().message);
    return images_[index] =
               image ? std::make_shared<const image::Image>(std::move(*image)) : nullptr;
}

} // namespace ember::io
