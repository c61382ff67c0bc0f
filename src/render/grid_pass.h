#pragma once

#include "render/gl_objects.h"
#include "render/shot.h"

namespace ember {

/// Draws the editor's grid: on the ground, or facing an orthographic view along the ground.
class GridPass {
public:
    /// It is dimmed by the `exposure` that is to come, so that it always looks the same.
    void draw(const Shot& shot, double exposure) const;

private:
    Program program_{"screen.vert", "grid.frag"};
    GlName layout_{GlName::Type::VertexArray};
};

} // namespace ember
