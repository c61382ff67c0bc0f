#pragma once

#include "render/gl_objects.h"
#include "render/lighting.h"

namespace ember::render {

/// Lights a volume's voxels on the CPU, and ray-marches them on the GPU.
class VolumePass {
public:
    /// Uses the current blend state. `sceneDepth` is a texture, or 0 if there are no opaque
    /// surfaces.
    void draw(const volumes::Volume& volume, const RenderView& renderView, const Lighting& lighting,
              GLuint sceneDepth);

private:
    ShaderVariants programs_{"fullscreen.vert", "volume.frag"};
    GlHandle emptyVertexArray_{GlHandle::Type::VertexArray};
    GlHandle voxels_{GlHandle::Type::Texture};
};

} // namespace ember::render
