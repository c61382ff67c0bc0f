#include "core/hash.h"
#include "io/assets/png_file.h"
#include "io/bake/glb_writer.h"
#include "io/models/texture_decoder.h"

#include <algorithm>
#include <tiny_gltf.h>

namespace ember::io {
namespace {

tinygltf::Value::Object fieldsOfTransform(const materials::UvTransform& transform) {
    const auto pair = [](const glm::dvec2& numbers) {
        return tinygltf::Value(
            tinygltf::Value::Array{tinygltf::Value(numbers.x), tinygltf::Value(numbers.y)});
    };
    return {{"offset", pair(transform.offset)},
            {"rotation", tinygltf::Value(double{transform.rotation})},
            {"scale", pair(transform.scale)}};
}

double emissiveStrengthOf(const materials::PbrParameters& parameters) {
    return std::max({parameters.emissive.r, parameters.emissive.g, parameters.emissive.b, 1.0F});
}

tinygltf::Material gltfFactorsOf(const glm::vec4& color,
                                 const materials::PbrParameters& parameters) {
    const glm::dvec3 emissive = glm::dvec3(parameters.emissive) / emissiveStrengthOf(parameters);
    tinygltf::Material material;
    material.pbrMetallicRoughness.baseColorFactor = {color.r, color.g, color.b, color.a};
    material.pbrMetallicRoughness.metallicFactor = parameters.metallic;
    material.pbrMetallicRoughness.roughnessFactor = parameters.roughness;
    material.emissiveFactor = {emissive.r, emissive.g, emissive.b};
    material.normalTexture.scale = parameters.normalStrength;
    material.occlusionTexture.strength = parameters.occlusionStrength;
    material.doubleSided = parameters.isDoubleSided;
    if (color.a < 1 || parameters.alphaMode == materials::AlphaMode::Blend) {
        material.alphaMode = "BLEND";
    } else if (parameters.alphaMode == materials::AlphaMode::Mask) {
        material.alphaMode = "MASK";
        material.alphaCutoff = parameters.alphaCutoff;
    }
    return material;
}

} // namespace

void GlbWriter::useExtension(const std::string& name) {
    if (std::ranges::count(model_->extensionsUsed, name) == 0)
        model_->extensionsUsed.push_back(name);
}

int GlbWriter::addTexture(const materials::TextureMap& map) {
    const auto [image, isNewImage] =
        images_.try_emplace(map.image, static_cast<int>(model_->images.size()));
    if (isNewImage) {
        const std::string png = encodePng(*map.image);
        tinygltf::Image& added = model_->images.emplace_back();
        added.mimeType = "image/png";
        added.bufferView = addBufferView(png.data(), png.size(), 0);
    }

    const auto [texture, isNew] = textures_.try_emplace({image->second, map.wrap, map.isSmooth},
                                                        static_cast<int>(model_->textures.size()));
    if (isNew) {
        constexpr std::array modes{TINYGLTF_TEXTURE_WRAP_REPEAT,
                                   TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                                   TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
        tinygltf::Sampler& sampler = model_->samplers.emplace_back();
        sampler.wrapS = modes.at(static_cast<std::size_t>(map.wrap[0]));
        sampler.wrapT = modes.at(static_cast<std::size_t>(map.wrap[1]));
        sampler.magFilter =
            map.isSmooth ? TINYGLTF_TEXTURE_FILTER_LINEAR : TINYGLTF_TEXTURE_FILTER_NEAREST;
        sampler.minFilter = TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
        model_->textures.emplace_back().source = image->second;
        model_->textures.back().sampler = texture->second;
    }
    return texture->second;
}

int GlbWriter::addMaterial(const glm::vec4& color, bool lit,
                           const materials::PbrParameters& parameters) {
    using enum materials::MapSlot;
    const auto [known, isNew] =
        materials_.try_emplace(Hasher().value(color).value(lit).value(parameters.hash()).result(),
                               static_cast<int>(model_->materials.size()));
    if (!isNew)
        return known->second;

    const auto extend = [&](auto& owner, const char* extension, tinygltf::Value::Object fields) {
        useExtension(extension);
        owner.extensions[extension] = tinygltf::Value(std::move(fields));
    };
    const auto setMap = [&](auto& info, const materials::TextureMap& map) {
        if (!map.image)
            return;
        info.index = addTexture(map);
        info.texCoord = map.uvSet;
        if (map.transform != materials::UvTransform())
            extend(info, "KHR_texture_transform", fieldsOfTransform(map.transform));
    };

    tinygltf::Material material = gltfFactorsOf(color, parameters);
    setMap(material.pbrMetallicRoughness.baseColorTexture, parameters.map(BaseColor));
    setMap(material.normalTexture, parameters.map(Normal));
    setMap(material.occlusionTexture, parameters.map(Occlusion));
    setMap(material.emissiveTexture, parameters.map(Emissive));

    // glTF keeps metallic in blue and roughness in green, in one image.
    const image::ImagePtr& metallic = parameters.map(Metallic).image;
    const image::ImagePtr& roughness = parameters.map(Roughness).image;
    materials::TextureMap packed = parameters.map(roughness ? Roughness : Metallic);
    if (metallic != roughness) {
        image::ImagePtr& image = packedImages_[{metallic, roughness}];
        if (!image)
            image = combineImages(metallic, roughness,
                                  [](const glm::vec4& first, const glm::vec4& second) {
                                      return glm::vec4(1, second.g, first.b, 1);
                                  });
        packed.image = image;
    }
    setMap(material.pbrMetallicRoughness.metallicRoughnessTexture, packed);

    if (!lit || parameters.isUnlit) {
        extend(material, "KHR_materials_unlit", {});
    } else {
        if (parameters.specular < 1)
            extend(material, "KHR_materials_specular",
                   {{"specularFactor", tinygltf::Value(double{parameters.specular})}});
        if (const double strength = emissiveStrengthOf(parameters); strength > 1)
            extend(material, "KHR_materials_emissive_strength",
                   {{"emissiveStrength", tinygltf::Value(strength)}});
    }
    model_->materials.push_back(std::move(material));
    return known->second;
}

} // namespace ember::io
