#pragma once

#include "algo/image/image.h"
#include "core/hash.h"

#include <array>

namespace ember::sim {

/// What a texture shows outside its edges.
enum class TextureWrap { Clamp, Repeat, Border };

/// A texture with its own tiling and scrolling. It is unused if `image` is null.
struct TextureLayer {
    image::ImagePtr image{};
    glm::vec2 tiling{1};
    glm::vec2 scroll{0}; ///< Added to the texture coordinates in each second of a particle's age.
    std::array<TextureWrap, 2> wrap{};

    bool operator==(const TextureLayer&) const = default;
};

/// The optional shading of billboards, ribbons and mesh particles. `docs/materials.md` gives the
/// formulas, and `shaders/material.frag` evaluates them. Colours are in linear light.
struct EffectMaterial {
    glm::vec2 tiling{1}; ///< Of the main texture, as is `wrap`.
    std::array<TextureWrap, 2> wrap{};
    bool polar = false;
    bool swapsUv = false;
    bool smooth = true;
    bool twoSided = true;
    bool writesDepth = false;

    TextureLayer second;
    bool addsSecond = false;
    float secondStrength = 1;

    image::ImagePtr mask;
    TextureLayer distortion;

    bool erodes = false;
    TextureLayer erosion; ///< With no image, the main texture erodes itself.
    float erosionSoftness = 0;
    float edgeWidth = 0;
    glm::vec3 edgeColor{0};

    static constexpr std::size_t gradientSize = 256;
    std::vector<glm::vec4> gradientMap; ///< Empty, or `gradientSize` colours with straight alpha.
    bool gradientSetsAlpha = false;

    float fresnel = 0; ///< Above 0 it fades the middle, and below 0 the rim.
    float fresnelPower = 1;
    float intersectionWidth = 0; ///< In metres.
    glm::vec3 intersectionColor{0};
    image::ImagePtr normalMap;

    /// Both or neither are set. They have the frames of the main texture, which is then emission.
    std::array<image::ImagePtr, 2> sixWayMaps;
    glm::vec3 sixWayColor{1};
    float sixWayEmissive = 1;

    bool operator==(const EffectMaterial&) const = default;
    void addTo(Hasher& hasher) const;
};

/// What an effect material reads from one particle or ribbon point. Shaders rely on the layout.
struct MaterialInputs {
    glm::vec2 offset{0};       ///< Added to the main texture's coordinates.
    glm::vec2 randomOffset{0}; ///< Added to the coordinates of the layers.
    float age = 0;
    float erosion = 0;
    float distortion = 0;
    float opacity = 1; ///< A colour's alpha cannot stand for it, since that is 0 if it is additive.
    float frame = 0;   ///< A mesh particle's flipbook frame.
};

} // namespace ember::sim
