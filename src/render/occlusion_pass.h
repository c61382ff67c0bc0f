#pragma once

#include "render/surface_pass.h"

namespace ember::render {

/// Screen-space ambient occlusion, from the opaque surfaces' depth at half resolution.
class OcclusionPass {
public:
    /// Returns a texture of the fraction of ambient light that each pixel receives, or 0 if the
    /// pass is not needed. A preview at reduced resolution skips it.
    GLuint draw(const DrawList& list, const RenderView& renderView,
                const model::PostProcess& settings, SurfacePass& surfaces);

private:
    ShaderVariants programs_{"fullscreen.vert", "occlusion.frag"};
    RenderTarget depths_{RenderTarget::Format::R32fDepth};
    RenderTarget noisy_{RenderTarget::Format::Rgba32f};
    RenderTarget blurred_{RenderTarget::Format::Rgba16f};
    GlHandle emptyVertexArray_{GlHandle::Type::VertexArray};
};

} // namespace ember::render
