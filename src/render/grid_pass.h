#pragma once

#include "render/gl_objects.h"
#include "render/shot.h"

namespace ember {

/// Draws the editor's grid: on the ground, or facing the camera in an orthographic front or side
/// view.
class GridPass {
public:
    /// The grid is dimmed to cancel the `exposure` applied later, so that it always looks the same.
    void draw(const Shot& shot, double exposure) const;

private:
    Program program_{"fullscreen.vert", "grid.frag"};
    GlName layout_{GlName::Type::VertexArray};
};

} // namespace ember
