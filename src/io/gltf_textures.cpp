#include "io/gltf_textures.h"

#include "io/image_file.h"

#include <glm/gtc/type_ptr.hpp>

namespace ember {
namespace {

constexpr int largestTextureSide = 2048;
constexpr std::size_t mostTextures = 32;

std::string bytesOfImage(const tinygltf::Model& model, const tinygltf::Image& image) {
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

} // namespace

void GltfPainter::paint(const tinygltf::Primitive& primitive, SkinPart& part) {
    if (primitive.material < 0)
        return;
    const auto& material =
        gltfEntry(model_.materials, primitive.material, "material").pbrMetallicRoughness;
    part.color = glm::make_vec4(material.baseColorFactor.data());

    const tinygltf::TextureInfo& used = material.baseColorTexture;
    if (used.index < 0 || used.index >= std::ssize(model_.textures))
        return;
    const std::vector<glm::vec4> uvs =
        attributeOf(model_, primitive.attributes, fmt::format("TEXCOORD_{}", used.texCoord));
    if (uvs.size() == part.mesh.vertices.size())
        part.texture = imageAt(model_.textures[used.index].source);
    if (part.texture)
        part.mesh.uvs = {uvs.begin(), uvs.end()};
}

ImagePtr GltfPainter::imageAt(int index) {
    if (index < 0 || index >= std::ssize(model_.images))
        return nullptr;
    if (const auto known = images_.find(index); known != images_.end())
        return known->second;

    const std::string bytes = bytesOfImage(model_, model_.images[index]);
    Result<Image> image = Error{{}, {}, "is missing"};
    if (images_.size() >= mostTextures)
        image = Error{{}, {}, fmt::format("is past the limit of {}", mostTextures)};
    else if (!bytes.empty())
        image = decodeImage(bytes, largestTextureSide);
    if (!image && slip_.empty())
        slip_ = fmt::format("has a texture, image {}, that {}; its skin is plain", index,
                            image.error().cause);
    return images_[index] = image ? std::make_shared<const Image>(std::move(*image)) : nullptr;
}

} // namespace ember
