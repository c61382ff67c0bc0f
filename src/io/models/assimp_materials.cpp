#include "io/models/assimp_materials.h"

#include "core/text.h"
#include "core/utf8_path.h"
#include "io/files/files.h"
#include "io/scene/paths.h"

#include <assimp/commonMetaData.h>
#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace ember::io {
namespace {

/// The first of these types that the material has a texture for, and the texture's name.
std::pair<aiTextureType, std::string> textureNameOf(const aiMaterial& material,
                                                    std::initializer_list<aiTextureType> types) {
    for (const aiTextureType type : types) {
        if (aiString name; material.GetTexture(type, 0, &name) == AI_SUCCESS && name.length > 0)
            return {type, name.C_Str()};
    }
    return {aiTextureType_NONE, {}};
}

/// The arguments after the first are those of an `AI_MATKEY_` macro.
std::optional<float> factorOf(const aiMaterial& material, const char* key, unsigned type,
                              unsigned index) {
    float value = 0;
    return material.Get(key, type, index, value) == AI_SUCCESS && std::isfinite(value)
               ? std::optional(value)
               : std::nullopt;
}

glm::vec3 colorFactorOf(const aiMaterial& material, const char* key, unsigned type, unsigned index,
                        float fallback) {
    aiColor3D color(fallback);
    material.Get(key, type, index, color);
    const glm::vec3 value(color.r, color.g, color.b);
    return std::isfinite(glm::length(value)) ? glm::max(value, 0.0F) : glm::vec3(fallback);
}

bool isGreyImage(const image::Image& image) {
    return std::ranges::all_of(
        image.pixels, [](const glm::u8vec4& pixel) { return std::abs(pixel.b - pixel.r) < 8; });
}

class AssimpMaterialReader {
public:
    AssimpMaterialReader(const aiScene& scene, std::string path, ModelFile& file)
        : scene_(scene), path_(std::move(path)), file_(file), textures_(file) {}

    materials::PbrMaterial convert(const aiMaterial& source) {
        using enum materials::MapSlot;
        materials::PbrMaterial material;
        material.map(BaseColor) =
            readMap(source, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE});
        material.map(Normal) = readMap(
            source, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT});
        material.map(Metallic) =
            readMap(source, {aiTextureType_METALNESS, aiTextureType_REFLECTION}, 2);
        material.map(Roughness) =
            readMap(source, {aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_SHININESS}, 1);
        material.map(Occlusion) = readMap(source, {aiTextureType_AMBIENT_OCCLUSION});
        material.map(Emissive) =
            readMap(source, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE});
        if (material.map(Normal).image && isGreyImage(*material.map(Normal).image)) {
            material.map(Normal) = {};
            file_.omissions.insert("its bump maps are left out, since they are not normal maps");
        }
        for (const auto& [type, name] : {std::pair(aiTextureType_SPECULAR, "specular"),
                                         {aiTextureType_DISPLACEMENT, "displacement"},
                                         {aiTextureType_AMBIENT, "ambient"},
                                         {aiTextureType_LIGHTMAP, "light"}}) {
            if (source.GetTextureCount(type) > 0)
                file_.omissions.insert(fmt::format("its {} maps are left out", name));
        }
        readFactors(source, material);
        readOpacity(source, material);
        return material;
    }

private:
    /// A map replaces its factor.
    void readFactors(const aiMaterial& source, materials::PbrMaterial& material) const {
        using enum materials::MapSlot;
        const bool isObj = extensionOf(path_) != "fbx";
        const float shininess = std::max(factorOf(source, AI_MATKEY_SHININESS).value_or(0), 0.0F);
        const float roughness = factorOf(source, AI_MATKEY_ROUGHNESS_FACTOR).value_or(0);
        const float metallic = (isFromBlender(scene_) ? factorOf(source, AI_MATKEY_REFLECTIVITY)
                                                      : factorOf(source, AI_MATKEY_METALLIC_FACTOR))
                                   .value_or(0);
        if (!material.map(BaseColor).image)
            material.baseColor = {
                glm::min(colorFactorOf(source, AI_MATKEY_COLOR_DIFFUSE, 0.8F), 1.0F), 1};
        if (!material.map(Roughness).image)
            material.roughness =
                std::clamp(roughness > 0 && roughness < 1
                               ? roughness
                               : 1 - std::sqrt(shininess / (isObj ? 1000.0F : 100.0F)),
                           0.0F, 1.0F);
        material.metallic = material.map(Metallic).image ? 1 : std::clamp(metallic, 0.0F, 1.0F);
        material.emissive = material.map(Emissive).image
                                ? glm::vec3(1)
                                : colorFactorOf(source, AI_MATKEY_COLOR_EMISSIVE, 0);
        material.specular = 1;
    }

    /// An opacity map gives its alpha if it has any, and otherwise its grey value.
    void readOpacity(const aiMaterial& source, materials::PbrMaterial& material) {
        materials::TextureMap& base = material.map(materials::MapSlot::BaseColor);
        if (const materials::TextureMap opacity = readMap(source, {aiTextureType_OPACITY});
            opacity.image) {
            const int channel =
                materials::alphaModeFor(opacity.image) == materials::AlphaMode::Opaque ? 0 : 3;
            if (opacity.image != base.image) {
                const image::ImagePtr combined = combineImages(
                    base.image, opacity.image, [&](const glm::vec4& color, const glm::vec4& mask) {
                        return glm::vec4(glm::vec3(color), mask[channel]);
                    });
                base = base.image ? base : opacity;
                base.image = combined;
            }
            material.alphaMode = materials::alphaModeFor(base.image);
        } else if (const float factor = factorOf(source, AI_MATKEY_OPACITY).value_or(1);
                   factor > 0 && factor < 1) {
            // Some programs write 0 for an opaque material.
            material.baseColor.a = factor;
            material.alphaMode = materials::AlphaMode::Blend;
        }
    }

    materials::TextureMap readMap(const aiMaterial& source,
                                  std::initializer_list<aiTextureType> types, int channel = 0) {
        const auto found = textureNameOf(source, types);
        const aiTextureType type = found.first;
        const std::string& name = found.second;
        if (name.empty())
            return {};
        materials::TextureMap map{textures_.decode(inQuotes(name), [&] { return bytesOf(name); }),
                                  channel};

        // V runs up in these formats, and down here.
        if (aiUVTransform uv; source.Get(AI_MATKEY_UVTRANSFORM(type, 0), uv) == AI_SUCCESS &&
                              std::isfinite(uv.mScaling.Length() + uv.mTranslation.Length()))
            map.transform = {{uv.mTranslation.x, 1 - uv.mScaling.y - uv.mTranslation.y},
                             0,
                             {uv.mScaling.x, uv.mScaling.y}};
        if (int set = 0; source.Get(AI_MATKEY_UVWSRC(type, 0), set) == AI_SUCCESS && set == 1)
            map.uvSet = 1;
        return map;
    }

    Result<std::string> bytesOf(const std::string& name) const {
        const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
        if (embedded && embedded->mHeight == 0)
            return std::string(reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth);
        const std::string path = findModelTexture(name, path_);
        return fileExists(path) ? readFile(path, maxAssetBytes) : Error{{}, {}, "is missing"};
    }

    const aiScene& scene_;
    std::string path_;
    ModelFile& file_;
    TextureDecoder textures_;
};

} // namespace

std::string findModelTexture(std::string named, const std::string& modelPath) {
    std::ranges::replace(named, '\\', '/');
    const std::string folder = folderOf(modelPath);
    const std::string name = named.substr(named.rfind('/') + 1);
    const bool isAbsolute = named.starts_with('/') || named.find(':') != std::string::npos;

    std::vector<std::string> candidates(isAbsolute ? 0 : 1, named);
    for (std::size_t slash = named.find('/'); slash != std::string::npos;
         slash = named.find('/', slash + 1))
        candidates.push_back(named.substr(slash + 1));
    for (const std::string& usual : {pathToUtf8(pathFromUtf8(modelPath).stem()) + ".fbm/",
                                     std::string("textures/"), std::string("../textures/")})
        candidates.push_back(usual + name);
    candidates.push_back(named);
    candidates.push_back("../" + named);
    for (const std::string& candidate : candidates) {
        if (std::string path = resolvePathCase(absolutePath(candidate, folder)); fileExists(path))
            return path;
    }
    return absolutePath(isAbsolute ? name : named, folder);
}

std::vector<std::string> externalTexturesOf(const aiScene& scene, const std::string& modelPath) {
    std::set<std::string> paths;
    for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials)) {
        for (int type = aiTextureType_DIFFUSE; type <= AI_TEXTURE_TYPE_MAX; ++type) {
            const std::string name =
                textureNameOf(*material, {static_cast<aiTextureType>(type)}).second;
            if (!name.empty() && !scene.GetEmbeddedTexture(name.c_str()))
                paths.insert(findModelTexture(name, modelPath));
        }
    }
    return {paths.begin(), paths.end()};
}

bool isFromBlender(const aiScene& scene) {
    aiString generator;
    return scene.mMetaData && scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, generator) &&
           std::string_view(generator.C_Str()).starts_with("Blender");
}

bool isDefaultMaterial(const aiMaterial& material) {
    aiString name;
    return material.Get(AI_MATKEY_NAME, name) != AI_SUCCESS ||
           name == aiString(AI_DEFAULT_MATERIAL_NAME);
}

std::vector<materials::MaterialPtr>
readAssimpMaterials(const aiScene& scene, const std::string& modelPath, ModelFile& file) {
    AssimpMaterialReader reader(scene, modelPath, file);
    std::vector<materials::MaterialPtr> all;
    for (const aiMaterial* source : std::span(scene.mMaterials, scene.mNumMaterials)) {
        materials::PbrMaterial material =
            isDefaultMaterial(*source) ? materials::PbrMaterial() : reader.convert(*source);
        material.usesVertexColors = true;
        all.push_back(std::make_shared<const materials::PbrMaterial>(std::move(material)));
    }
    return all;
}

} // namespace ember::io
