#pragma once

#include "render/lighting.h"

namespace ember::render {

/// Draws meshes. Each mesh stays on the GPU for as long as anything else refers to it.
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
    struct GpuMesh {
        GpuMesh(const geometry::Mesh& mesh, GLuint instances);

        GlHandle vertexArray{GlHandle::Type::VertexArray};
        GlHandle vertices{GlHandle::Type::Buffer};
        GlHandle indices{GlHandle::Type::Buffer};
        GlHandle uvs{GlHandle::Type::Buffer};
    };

    void useProgramFor(const sim::SurfaceMaterial* material);
    GLuint textureOf(const image::ImagePtr& image);

    ShaderVariants programs_{"surface.vert", "surface.frag"};
    GlHandle instances_{GlHandle::Type::Buffer};
    std::map<geometry::MeshPtr, GpuMesh> meshes_;
    std::map<image::ImagePtr, GlHandle> textures_;
    RenderView renderView_;
    const Lighting* lighting_ = nullptr; ///< Null while drawing shadow maps.
    std::optional<double> clipHeight_;
    GLuint reflection_ = 0;
    glm::vec3 clearColor_{0}; ///< Shows through holdouts and shadow catchers.
};

} // namespace ember::render
