#pragma once

#include "render/data/effect_shading.h"
#include "render/gl_objects.h"

#include <map>

namespace ember::render {

/// The textures of effect materials. Unlike those in the sprite atlas, each has its own mipmaps, so
/// it can repeat without a seam. One stays on the GPU until a frame does not use it.
class MaterialTextures {
public:
    /// Binds all of a material's textures to the samplers of `material.frag`.
    void bind(const sim::BillboardMaterial& material, const ShaderProgram& program);

    /// Call once a frame.
    void releaseUnused();

private:
    struct Texture {
        std::array<image::ImagePtr, 2> sheets; ///< They keep the key's pointers from being reused.
        GlHandle handle{GlHandle::Type::Texture};
        bool isUsed = true;
    };

    void bindImage(const TextureArraySource& source);
    GLuint samplerFor(std::array<sim::TextureWrap, 2> wrap, bool smooth);

    std::map<TextureArraySource::Key, Texture> textures_;
    std::map<std::pair<std::array<sim::TextureWrap, 2>, bool>, GlHandle> samplers_;
    std::map<std::uint64_t, Texture> gradients_; ///< By their hash.
};

} // namespace ember::render
