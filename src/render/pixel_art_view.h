#pragma once

#include "algo/image/raster.h"
#include "render/data/render_view.h"

namespace ember::render {

/// Its palette is empty unless the scene has a palette image.
image::PixelArtStyle pixelArtStyleOf(const model::Document& document);

/// Nothing unless the scene has pixel art on.
std::optional<PixelArtPreview> pixelArtPreviewOf(const model::Document& document);

/// For a view with a pixel art preview: the view with one pixel for each of its large ones.
RenderView smallViewOf(const RenderView& renderView);

/// Turns the premultiplied image of that small view into the preview, over the view's backdrop.
image::Raster finishPixelArt(const image::Raster& drawn, const RenderView& renderView);

} // namespace ember::render
