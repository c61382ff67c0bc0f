#pragma once

#include "algo/geometry/mesh.h"
#include "render/gl_objects.h"

#include <map>

namespace ember::render {

/// Keeps each mesh on the GPU for as long as anything else refers to it.
class MeshBuffers {
public:
    /// Gives the bound vertex array the mesh's indices, its position and normal at locations 0 and
    /// 1, and its UVs, colours, second UVs and tangents at 8 to 11. A mesh with no colours is
    /// white.
    void bind(const geometry::MeshPtr& mesh);

    /// Gives it the positions of another mesh with as many vertices, at location 12.
    void bindRestPositions(const geometry::MeshPtr& mesh);

    void releaseUnused();

private:
    struct Buffers {
        explicit Buffers(const geometry::Mesh& mesh);

        GlHandle vertices{GlHandle::Type::Buffer};
        GlHandle indices{GlHandle::Type::Buffer};
        std::map<GLuint, GlHandle> attributes; ///< By location.
    };

    std::map<geometry::MeshPtr, Buffers> meshes_;
};

} // namespace ember::render
