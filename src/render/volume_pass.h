#pragma once

#include "render/draw_list.h"
#include "render/gl_objects.h"

namespace ember {

/// Lights a volume's voxels on the CPU, and ray-marches them on the GPU.
class VolumePass {
public:
    /// Uses the current blend state. `sceneDepth` is a texture, or 0 if there are no opaque
    /// surfaces.
    void draw(const Volume& volume, const Shot& shot, std::span<const PlacedLight> lights,
              double studioLight, GLuint solidDepths);

private:
    ProgramVariants programs_{"fullscreen.vert", "volume.frag"};
    GlName layout_{GlName::Type::VertexArray};
    GlName cells_{GlName::Type::Texture};
};

} // namespace ember
