#pragma once

#include "render/gl_objects.h"
#include "render/shot.h"

namespace ember {

/// Draws the editor's grid: on the ground, or facing an orthographic view along the ground.
class GridPass {
public:
    void draw(const Shot& shot) const;

private:
    Program program_{"screen.vert", "grid.frag"};
    GlName layout_{GlName::Type::VertexArray};
};

} // namespace ember
