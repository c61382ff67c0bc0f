#include "io/models/gltf_materials.h"

#include "algo/image/color.h"
#include "core/text.h"

#include <glm/gtc/type_ptr.hpp>

namespace ember::io {
namespace {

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

int textureSourceIndex(const tinygltf::Texture& texture) {
    const tinygltf::Value webp = extensionField(texture.extensions, "EXT_texture_webp", "source");
    return texture.source < 0 && webp.IsNumber() ? webp.GetNumberAsInt() : texture.source;
}

float numberOr(const tinygltf::Value& value, float fallback) {
    return value.IsNumber() ? static_cast<float>(std::clamp(value.GetNumberAsDouble(), -1e9, 1e9))
                            : fallback;
}

glm::vec4 numbersOr(const tinygltf::Value& array, glm::vec4 fallback) {
    for (int i = 0; i < std::min(static_cast<int>(array.ArrayLen()), 4); ++i)
        fallback[i] = numberOr(array.Get(i), fallback[i]);
    return fallback;
}

materials::UvTransform readUvTransform(const tinygltf::ExtensionMap& extensions) {
    const auto field = [&](const char* name) {
        return extensionField(extensions, "KHR_texture_transform", name);
    };
    return {numbersOr(field("offset"), glm::vec4(0)), numberOr(field("rotation"), 0),
            numbersOr(field("scale"), glm::vec4(1))};
}

materials::TextureWrap wrapOfGltf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE)
        return materials::TextureWrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? materials::TextureWrap::Mirror
                                                         : materials::TextureWrap::Repeat;
}

/// The base colour and the metallic value that reflect as a diffuse and a specular colour do. With
/// base colour b, diffuse × (1 − specular) = 0.96 b (1 − m) and specular = 0.04 (1 − m) + b m,
/// which is a quadratic in m.
std::pair<glm::vec4, float> toMetallic(const glm::vec4& diffuse, const glm::vec3& specular) {
    constexpr float dielectric = 0.04F;
    const auto brightness = [](const glm::vec3& color) {
        return std::sqrt(glm::dot(color * color, glm::vec3(0.299F, 0.587F, 0.114F)));
    };
    const glm::vec3 body = glm::vec3(diffuse) *
                           (1 - std::max({specular.r, specular.g, specular.b})) / (1 - dielectric);
    const float b = brightness(body) + brightness(specular) - 2 * dielectric;
    const float c = dielectric - brightness(specular);
    const float metallic =
        c >= 0 ? 0
               : std::clamp((std::sqrt(b * b - 4 * dielectric * c) - b) / (2 * dielectric), 0.0F,
                            1.0F);
    return {{body + glm::max(specular - dielectric * (1 - metallic), 0.0F), diffuse.a}, metallic};
}

} // namespace

materials::MaterialPtr GltfMaterialReader::read(int index) {
    materials::MaterialPtr& material = materials_[std::max(index, -1)];
    if (!material) {
        materials::PbrMaterial made = index < 0
                                          ? materials::PbrMaterial()
                                          : convert(gltfEntry(model_.materials, index, "material"));
        made.usesVertexColors = true;
        material = std::make_shared<const materials::PbrMaterial>(std::move(made));
    }
    return material;
}

template <class TextureInfo>
materials::TextureMap GltfMaterialReader::readMap(const TextureInfo& info, int channel) {
    if (info.index < 0)
        return {};
    const tinygltf::Value otherSet =
        extensionField(info.extensions, "KHR_texture_transform", "texCoord");
    materials::TextureMap map{nullptr, channel,
                              otherSet.IsNumber() ? otherSet.GetNumberAsInt() : info.texCoord,
                              readUvTransform(info.extensions)};
    if (map.uvSet != 0 && map.uvSet != 1) {
        file_.omissions.insert(fmt::format("textures that use UV set {} are left out", map.uvSet));
        return {};
    }

    const int source = info.index < std::ssize(model_.textures)
                           ? textureSourceIndex(model_.textures[info.index])
                           : -1;
    if (source < 0 || source >= std::ssize(model_.images)) {
        file_.warning = fmt::format("has a material whose texture {} names no image that can be "
                                    "read; it is drawn without it",
                                    info.index);
        return {};
    }
    const tinygltf::Image& image = model_.images[source];
    map.image =
        textures_.decode(image.uri.empty() ? fmt::format("image {}", source) : inQuotes(image.uri),
                         [&]() -> Result<std::string> {
                             std::string bytes = encodedImageBytes(model_, image);
                             if (bytes.empty())
                                 return Error{{}, {}, "is missing"};
                             return bytes;
                         });
    if (const int sampler = model_.textures[info.index].sampler;
        sampler >= 0 && sampler < std::ssize(model_.samplers)) {
        map.wrap = {wrapOfGltf(model_.samplers[sampler].wrapS),
                    wrapOfGltf(model_.samplers[sampler].wrapT)};
        map.isSmooth = model_.samplers[sampler].magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    return map;
}

materials::TextureMap GltfMaterialReader::readMap(const tinygltf::Value& info) {
    if (!info.Has("index"))
        return {};
    tinygltf::TextureInfo parsed;
    parsed.index = info.Get("index").GetNumberAsInt();
    parsed.texCoord = info.Get("texCoord").GetNumberAsInt();
    parsed.extensions = info.Get("extensions").Get<tinygltf::Value::Object>();
    return readMap(parsed);
}

materials::PbrMaterial GltfMaterialReader::convert(const tinygltf::Material& source) {
    using enum materials::MapSlot;
    const auto factor = [&](const char* extension, const char* name) {
        return numberOr(extensionField(source.extensions, extension, name), 1);
    };
    const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
    materials::PbrMaterial material;
    if (const auto old = source.extensions.find("KHR_materials_pbrSpecularGlossiness");
        old != source.extensions.end()) {
        readSpecularGlossiness(old->second, material);
    } else {
        material.baseColor = pbr.baseColorFactor.size() == 4
                                 ? glm::vec4(glm::make_vec4(pbr.baseColorFactor.data()))
                                 : glm::vec4(1);
        material.metallic = static_cast<float>(std::clamp(pbr.metallicFactor, 0.0, 1.0));
        material.roughness = static_cast<float>(std::clamp(pbr.roughnessFactor, 0.0, 1.0));
        material.map(BaseColor) = readMap(pbr.baseColorTexture);
        material.map(Metallic) = readMap(pbr.metallicRoughnessTexture, 2);
        material.map(Roughness) = readMap(pbr.metallicRoughnessTexture, 1);
    }
    material.baseColor = glm::clamp(material.baseColor, 0.0F, 1.0F);
    material.specular = std::clamp(factor("KHR_materials_specular", "specularFactor"), 0.0F, 1.0F);
    for (const char* field : {"specularTexture", "specularColorTexture", "specularColorFactor"}) {
        if (extensionField(source.extensions, "KHR_materials_specular", field).Size() > 0)
            file_.omissions.insert(
                fmt::format("the {} of KHR_materials_specular is left out", field));
    }

    material.map(Normal) = readMap(source.normalTexture);
    material.normalStrength =
        static_cast<float>(std::clamp(source.normalTexture.scale, -100.0, 100.0));
    material.map(Occlusion) = readMap(source.occlusionTexture);
    material.occlusionStrength =
        static_cast<float>(std::clamp(source.occlusionTexture.strength, 0.0, 1.0));
    material.map(Emissive) = readMap(source.emissiveTexture);

    // Without its map, the factor would make the whole surface glow.
    if (source.emissiveFactor.size() == 3 &&
        (source.emissiveTexture.index < 0 || material.map(Emissive).image))
        material.emissive =
            glm::clamp(glm::make_vec3(source.emissiveFactor.data()) *
                           double{factor("KHR_materials_emissive_strength", "emissiveStrength")},
                       0.0, 6e4);

    material.isDoubleSided = source.doubleSided;
    material.isUnlit = source.extensions.contains("KHR_materials_unlit");
    if (source.alphaMode == "BLEND") {
        material.alphaMode = materials::AlphaMode::Blend;
        return material;
    }
    if (source.alphaMode == "MASK") {
        material.alphaMode = materials::AlphaMode::Mask;
        material.alphaCutoff = static_cast<float>(std::clamp(source.alphaCutoff, 0.0, 2.0)) /
                               std::max(material.baseColor.a, 1e-6F);
    }
    material.baseColor.a = 1;
    return material;
}

void GltfMaterialReader::readSpecularGlossiness(const tinygltf::Value& source,
                                                materials::PbrMaterial& material) {
    using enum materials::MapSlot;
    const auto field = [&](const char* name) {
        return source.Has(name) ? source.Get(name) : tinygltf::Value();
    };
    const glm::vec4 diffuse = numbersOr(field("diffuseFactor"), glm::vec4(1));
    const glm::vec4 specular(glm::vec3(numbersOr(field("specularFactor"), glm::vec4(1))),
                             numberOr(field("glossinessFactor"), 1));
    const materials::TextureMap diffuseMap = readMap(field("diffuseTexture"));
    const materials::TextureMap specularMap = readMap(field("specularGlossinessTexture"));
    if (!specularMap.image && (!diffuseMap.image || toMetallic(diffuse, specular).second == 0)) {
        std::tie(material.baseColor, material.metallic) = toMetallic(diffuse, specular);
        material.roughness = 1 - std::clamp(specular.a, 0.0F, 1.0F);
        material.map(BaseColor) = diffuseMap;
        return;
    }

    const auto converted = [&](const glm::vec4& first, const glm::vec4& second) {
        return toMetallic(diffuse * image::toLinear(first), specular * image::toLinear(second));
    };
    materials::TextureMap map = diffuseMap.image ? diffuseMap : specularMap;
    map.image = combineImages(
        diffuseMap.image, specularMap.image, [&](const glm::vec4& first, const glm::vec4& second) {
            const glm::vec4 color = converted(first, second).first;
            return glm::vec4(image::linearToSrgb(color.r), image::linearToSrgb(color.g),
                             image::linearToSrgb(color.b), color.a);
        });
    material.map(BaseColor) = map;
    map.image = combineImages(
        diffuseMap.image, specularMap.image, [&](const glm::vec4& first, const glm::vec4& second) {
            return glm::vec4(1, 1 - specular.a * second.a, converted(first, second).second, 1);
        });
    material.map(Metallic) = material.map(Roughness) = map;
    material.map(Metallic).channel = 2;
    material.map(Roughness).channel = 1;
    material.metallic = 1;
}

} // namespace ember::io
