#pragma once

#include "render/draw_list.h"
#include "render/gl_objects.h"

namespace ember {

/// Lights a volume's cells on the CPU, and marches through them on the GPU.
class VolumePass {
public:
    /// With the blending that is set. `solidDepths` is a texture, or 0 if there are no solids.
    void draw(const Volume& volume, const Shot& shot, std::span<const PlacedLight> lights,
              double studioLight, GLuint solidDepths);

private:
    ProgramVariants programs_{"screen.vert", "volume.frag"};
    GlName layout_{GlName::Type::VertexArray};
    GlName cells_{GlName::Type::Texture};
};

} // namespace ember
