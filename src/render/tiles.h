#pragma once

#include "render/data/render_view.h"

/// A large image is drawn in tiles, which bounds the memory of its render targets. A tile keeps the
/// whole image's camera and viewport, so every pass sees the same geometry. What reaches across
/// tiles comes either from a margin, or from a smaller image of the whole view.
namespace ember::render {

/// Covers an image that will be drawn `supersample` times as large. A small one is a single tile.
std::vector<image::Region> tilesOf(glm::ivec2 size, int supersample);

/// Widens the view's tile by as far as depth of field and distortion reach.
RenderView withTileMargin(RenderView renderView, bool distorts);

/// The size for a pass that covers the whole view, such as bloom: the view's own, or for a tile one
/// that fits a tile's memory.
glm::ivec2 wholeViewPassSize(const RenderView& renderView, int divisor);

} // namespace ember::render
