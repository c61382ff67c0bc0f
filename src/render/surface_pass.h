#pragma once

#include "render/lighting.h"
#include "render/mesh_buffers.h"

namespace ember::render {

/// Draws meshes.
class SurfacePass {
public:
    /// Call one of the three `prepare` functions before drawing.
    void prepare(const RenderView& renderView, const Lighting& lighting, GLuint reflection = 0,
                 const glm::vec3& clearColor = glm::vec3(0));

    /// Clips away everything below `height`.
    void prepareReflection(const RenderView& renderView, const Lighting& lighting, double height);
    void prepareShadows(const RenderView& renderView);

    /// Consecutive surfaces with the same mesh and material are drawn in one instanced call.
    void draw(std::span<const sim::Surface> surfaces);
    void drawTranslucent(const sim::Surface& surface);

    void releaseUnused();

private:
    void useProgramFor(const sim::SurfaceMaterial* material);
    GLuint textureOf(const image::ImagePtr& image);

    ShaderVariants programs_{"surface.vert", "surface.frag"};
    GlHandle instances_{GlHandle::Type::Buffer};
    GlHandle vertexArray_{GlHandle::Type::VertexArray};
    MeshBuffers meshes_;
    std::map<image::ImagePtr, GlHandle> textures_;
    RenderView renderView_;
    const Lighting* lighting_ = nullptr; ///< Null while drawing shadow maps.
    std::optional<double> clipHeight_;
    GLuint reflection_ = 0;
    glm::vec3 clearColor_{0}; ///< Shows through holdouts and shadow catchers.
};

} // namespace ember::render
