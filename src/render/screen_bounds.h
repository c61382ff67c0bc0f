#pragma once

#include "render/data/render_view.h"

#include <span>

namespace ember::render {

/// A rectangle that holds every pixel of `surfaces`, in the framebuffer of the view's region. It is
/// X, Y, width and height, as `glScissor` takes them.
glm::ivec4 screenBoundsOf(std::span<const sim::Surface> surfaces, const RenderView& renderView);

} // namespace ember::render
