#pragma once

#include "render/gl_objects.h"
#include "render/shot.h"

namespace ember {

/// Draws lit meshes, keeping each on the GPU for as long as anything else holds it.
class SurfacePass {
public:
    void draw(const Surface& surface, const Shot& shot);
    void releaseUnused();

private:
    struct Upload {
        explicit Upload(const Mesh& mesh);

        GlName layout{GlName::Type::VertexArray};
        GlName vertices{GlName::Type::Buffer};
        GlName indices{GlName::Type::Buffer};
    };

    Program program_{"surface.vert", "surface.frag"};
    std::map<MeshPtr, Upload> uploads_;
};

} // namespace ember
