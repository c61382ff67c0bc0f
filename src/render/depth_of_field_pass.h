#pragma once

#include "render/data/draw_list.h"
#include "render/render_target.h"

namespace ember::render {

/// Blurs the opaque surfaces and the background by their depth. Particles blur themselves; see
/// `defocus.h`.
class DepthOfFieldPass {
public:
    /// Changes `scene` in place, and leaves it bound.
    void draw(RenderTarget& scene, GLuint sceneDepth, const DrawList& list,
              const RenderView& renderView);

private:
    ShaderVariants programs_{"fullscreen.vert", "depth_of_field.frag"};
    RenderTarget halfColor_{RenderTarget::Format::Rgba16f};
    RenderTarget radii_{RenderTarget::Format::Rgba16f};
    RenderTarget blurred_{RenderTarget::Format::Rgba16f};
    RenderTarget coverage_{RenderTarget::Format::Rgba16f};
    GlHandle emptyVertexArray_{GlHandle::Type::VertexArray};
};

} // namespace ember::render
