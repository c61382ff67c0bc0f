#pragma once

#include "render/lighting.h"
#include "render/volume_textures.h"

namespace ember::render {

/// Lights volumes on the CPU, and ray-marches them on the GPU.
class VolumePass {
public:
    /// Call once a frame, before the others. An index below is one into `volumes`.
    void prepare(std::span<const volumes::VolumePtr> volumes, const Lighting& lighting,
                 const PreviewQuality& quality);

    /// Draws the part of a volume between two depths, with the current blend state. `sceneDepth` is
    /// a texture, or 0 if there are no opaque surfaces.
    void draw(std::size_t index, const glm::dvec2& depths, const RenderView& renderView,
              const Lighting& lighting, GLuint sceneDepth);

    /// Draws into the current tile of a shadow map.
    void drawShadows(const RenderView& fromLight);

private:
    ShaderVariants programs_{"fullscreen.vert", "volume.frag"};
    ShaderVariants shadowPrograms_{"fullscreen.vert", "volume_shadow.frag"};
    GlHandle emptyVertexArray_{GlHandle::Type::VertexArray};
    RenderTarget shadowMoments_{RenderTarget::Format::Rgba16f};
    std::deque<VolumeTextures> textures_;
};

} // namespace ember::render
