#pragma once

#include "core/result.h"
#include "model/assets.h"

namespace ember::io {

constexpr std::size_t maxFlipbookFrames = 256;

/// Builds a flipbook from a video, an animated image or an image sequence. Frames are downscaled to
/// fit one sheet. Frames beyond `maxFlipbookFrames` are dropped, and the asset's warning says so.
Result<model::Asset> loadFlipbook(const std::string& reference);

} // namespace ember::io
