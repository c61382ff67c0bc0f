#pragma once

#include "core/result.h"
#include "model/assets.h"

namespace ember {

constexpr std::size_t mostFlipbookFrames = 256;

/// From a video, an animated image or an image sequence. Frames are shrunk to fit one sheet. Of too
/// many, the first are kept, with a problem.
Result<Asset> loadFlipbook(const std::string& reference);

} // namespace ember
