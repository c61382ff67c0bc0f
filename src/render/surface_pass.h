#pragma once

#include "render/lighting.h"
#include "render/mesh_buffers.h"
#include "render/surface_textures.h"

#include <set>
#include <span>

namespace ember::render {

/// Draws meshes. Adjacent surfaces that share a mesh and a material take one instanced call.
class SurfacePass {
public:
    /// The results of earlier passes. A texture is 0 if there is none.
    struct Inputs {
        GLuint reflection = 0;
        GLuint ambientOcclusion = 0;
        glm::vec3 clearColor{0};            ///< Shows through holdouts and shadow catchers.
        std::optional<double> clipHeight{}; ///< In a planar reflection, what is lower is left out.
    };

    /// Which faces of a single-sided surface are drawn. Both cast shadows.
    enum class Sides { Visible, Both };

    /// One of these two must come before drawing. The second draws depth in metres, in red.
    void prepare(const RenderView& renderView, const Lighting& lighting, const Inputs& inputs);
    void prepareDepth(const RenderView& renderView, Sides sides);

    void draw(std::span<const sim::Surface> surfaces);
    void drawTranslucent(const sim::Surface& surface);
    void releaseUnused();

private:
    std::string colorDefines(const sim::SurfaceMaterial& material) const;
    void useProgramFor(const sim::SurfaceMaterial& material);
    void setFrameUniforms(const ShaderProgram& program) const;
    void setMaterialUniforms(const sim::SurfaceMaterial& material, const ShaderProgram& program);
    void drawInstances(std::span<const sim::Surface> surfaces);

    ShaderVariants programs_{"surface.vert", "surface.frag"};
    GlHandle instances_{GlHandle::Type::Buffer};
    GlHandle vertexArray_{GlHandle::Type::VertexArray};
    MeshBuffers meshes_;
    SurfaceTextures textures_;

    RenderView renderView_;
    const Lighting* lighting_ = nullptr; ///< Null while drawing depth.
    Inputs inputs_;
    Sides sides_ = Sides::Visible;
    std::string frameDefines_;
    std::set<const ShaderProgram*> preparedPrograms_; ///< Those that have this frame's uniforms.
};

} // namespace ember::render
