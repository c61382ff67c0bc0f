#pragma once

#include "render/data/material_items.h"
#include "render/lighting.h"
#include "render/material_textures.h"
#include "render/mesh_buffers.h"

namespace ember::render {

/// Draws the billboards, ribbons and mesh particles that have effect materials. Each material has
/// its own shader variant and textures, so a sorted stream is drawn in runs of one material.
class MaterialPass {
public:
    /// Call once a frame.
    void releaseUnused();

    /// `sceneDepth` is a texture, or 0 if there are no opaque surfaces. The arguments must outlive
    /// the drawing.
    void prepare(const BillboardList& list, const RenderView& renderView, const Lighting& lighting,
                 GLuint sceneDepth, bool sorts);

    /// The sorting depth of the next item, or −∞ if all have been drawn.
    double nextDepth() const;

    /// Draws the next item, and those after it that are no nearer than `depth`.
    void drawDownTo(double depth);
    void drawRemaining() { drawDownTo(-HUGE_VAL); }

    /// These two functions draw immediately, with the current blend state.
    void drawDistortion(const BillboardList& distorting, const RenderView& renderView,
                        GLuint sceneDepth);
    void drawShadows(const BillboardList& casters, const RenderView& renderView);

private:
    enum class Output { Color, Distortion, ShadowMap };

    void upload(const BillboardList& list, const RenderView& renderView, Output output,
                GLuint sceneDepth, bool sorts);
    std::string definesFor(const MaterialItem& item) const;
    void useMaterial(const MaterialItem& item);
    void drawRun(const MaterialItem& first, std::size_t count);
    void drawGeometry(const MaterialItem& first, std::size_t skipped, std::size_t count);

    ShaderVariants quadPrograms_{"material_quad.vert", "material.frag"};
    ShaderVariants meshPrograms_{"material_mesh.vert", "material.frag"};
    GlHandle quadVertexArray_{GlHandle::Type::VertexArray};
    GlHandle meshVertexArray_{GlHandle::Type::VertexArray};
    GlHandle quadBuffer_{GlHandle::Type::Buffer};
    GlHandle instanceBuffer_{GlHandle::Type::Buffer};
    MeshBuffers meshes_;
    MaterialTextures textures_;

    MaterialItems items_;
    std::size_t drawnCount_ = 0;
    const RenderView* renderView_ = nullptr;
    const Lighting* lighting_ = nullptr;
    Output output_ = Output::Color;
    GLuint sceneDepth_ = 0;
};

} // namespace ember::render
