#pragma once

#include "algo/image/raster.h"
#include "algo/image/region.h"
#include "render/render_target.h"

/// Reads a region of a render target back from the GPU. These wait for drawing to finish, and throw
/// `GlException` if any of it failed.
namespace ember::render {

image::Raster readRaster(const RenderTarget& target, const image::Region& region);
image::LinearImage readLinearImage(const RenderTarget& target, const image::Region& region);

} // namespace ember::render
