#pragma once

#include "algo/image/image.h"

#include <array>
#include <string>

namespace ember::materials {

/// The textures of a material. Base colour and emissive maps are sRGB, and the rest hold data.
enum class MapSlot { BaseColor, Normal, Metallic, Roughness, Occlusion, Emissive };

constexpr std::size_t mapSlotCount = 6;

enum class TextureWrap { Repeat, Clamp, Mirror };

/// Scales UVs, then rotates them, then offsets them, as `KHR_texture_transform` does.
struct UvTransform {
    glm::vec2 offset{0};
    float rotation = 0; ///< In radians.
    glm::vec2 scale{1};

    glm::mat3 matrix() const;
    bool operator==(const UvTransform&) const = default;
};

/// An image and how it is sampled.
struct TextureMap {
    image::ImagePtr image{}; ///< Null if the map is not used.
    int channel = 0;         ///< Of a map that holds one number.
    int uvSet = 0;           ///< 0 or 1.
    UvTransform transform{};
    std::array<TextureWrap, 2> wrap{};
    bool isSmooth = true;

    /// The nearest texel, in linear light with straight alpha.
    glm::vec4 colorAt(const glm::vec2& uv) const;
    bool operator==(const TextureMap&) const = default;
};

/// What the alpha of the base colour map and the vertex colours does.
enum class AlphaMode { Opaque, Mask, Blend };

/// glTF's metallic-roughness model, apart from the base colour factor. The defaults are matte.
struct PbrParameters {
    float metallic = 0;
    float roughness = 1;
    float specular = 0;    ///< Scales what a non-metal reflects; 1 is 4% at normal incidence.
    glm::vec3 emissive{0}; ///< Linear light.
    float normalStrength = 1;
    float occlusionStrength = 1;
    float translucency = 0; ///< The fraction of the light on its back that shows through.
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5F;
    bool isDoubleSided = true;
    bool isUnlit = false;
    bool usesVertexColors = false;
    std::array<TextureMap, mapSlotCount> maps{};

    TextureMap& map(MapSlot slot) { return maps.at(static_cast<std::size_t>(slot)); }
    const TextureMap& map(MapSlot slot) const { return maps.at(static_cast<std::size_t>(slot)); }
    bool hasMaps() const;

    /// Covers the contents of the images, so it is the same in every run.
    std::uint64_t hash() const;
    bool operator==(const PbrParameters&) const = default;
};

/// A material of a model.
struct PbrMaterial : PbrParameters {
    glm::vec4 baseColor{1}; ///< Linear light, with straight alpha.
};

using MaterialPtr = std::shared_ptr<const PbrMaterial>;

MaterialPtr makeMatteMaterial(const glm::vec4& baseColor = glm::vec4(1));

/// The mode that suits an image: a mask if few of its pixels are partly transparent.
AlphaMode alphaModeFor(const image::ImagePtr& image);

} // namespace ember::materials
