#pragma once

#include "render/data/material_items.h"
#include "render/data/uniforms.h"

/// What `material.frag` needs to know about an effect material.
namespace ember::render {

/// An image as a texture array, with a layer for each flipbook frame.
struct TextureArraySource {
    enum class Encoding { Color, PremultipliedColor, Data, Channels };

    image::Flipbook flipbook; ///< Its sheet is null if the material does not use it.
    Encoding encoding;
    image::ImagePtr secondSheet{}; ///< With `Channels`: its frames follow the flipbook's.

    glm::ivec3 size() const {
        return {flipbook.wholeFrameSize(), flipbook.frames * (secondSheet ? 2 : 1)};
    }

    /// Premultiplied, except that `Channels` are independent. Colours are in linear light.
    std::vector<glm::vec4> texels() const;

    using Key = std::tuple<const image::Image*, std::array<int, 4>, Encoding, const image::Image*>;
    Key key() const {
        return {flipbook.sheet.get(),
                {flipbook.columns, flipbook.rows, flipbook.frames, flipbook.firstFrame},
                encoding,
                secondSheet.get()};
    }
};

/// One of the shader's samplers.
struct EffectSampler {
    const char* name;
    TextureArraySource source;
    std::array<sim::TextureWrap, 2> wrap;
};

/// All but `gradientMap`. Six-way maps take the place of a normal map.
std::array<EffectSampler, 6> effectSamplers(const sim::BillboardMaterial& material);

/// Whether a material fades or glows where it meets an opaque surface.
bool needsSceneDepth(const sim::BillboardMaterial& material);

/// Those that depend on the material alone. `mesh` is null for a quad.
std::string effectDefines(const sim::BillboardMaterial& material, const geometry::Mesh* mesh);
Uniforms effectUniforms(const MaterialSource& source, bool isMesh, const sim::Lens& lens);

/// Whether a mesh's back faces must be drawn before its front faces, as it is translucent.
bool drawsSidesInTurn(const sim::BillboardMaterial& material);

} // namespace ember::render
