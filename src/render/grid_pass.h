#pragma once

#include "render/data/render_view.h"
#include "render/gl_objects.h"

namespace ember::render {

/// Draws the editor's grid: on the ground, or facing the camera in an orthographic front or side
/// view.
class GridPass {
public:
    /// The grid is dimmed to cancel the `exposure` applied later, so that it always looks the same.
    void draw(const RenderView& renderView, double exposure) const;

private:
    ShaderProgram program_{"fullscreen.vert", "grid.frag"};
    GlHandle emptyVertexArray_{GlHandle::Type::VertexArray};
};

} // namespace ember::render
