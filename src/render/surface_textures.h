#pragma once

#include "algo/materials/pbr_material.h"
#include "render/gl_objects.h"

#include <map>
#include <optional>

namespace ember::render {

/// The textures of surface materials. Each stays on the GPU while anything refers to its image.
class SurfaceTextures {
public:
    /// Binds the samplers of `surface_maps.glsl`.
    void bindMaps(const materials::PbrParameters& material, const ShaderProgram& program);
    void bindBrdfTable(const ShaderProgram& program);
    void releaseUnused();

private:
    void bindImage(const image::ImagePtr& image, bool isSrgb, TextureUnit unit);
    GLuint samplerFor(const materials::TextureMap& map);

    std::map<image::ImagePtr, std::map<bool, GlHandle>> textures_;
    std::map<std::pair<std::array<materials::TextureWrap, 2>, bool>, GlHandle> samplers_;
    std::optional<GlHandle> brdfTable_;
};

} // namespace ember::render
