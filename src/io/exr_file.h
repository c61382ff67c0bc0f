#pragma once

#include "algo/raster.h"

#include <string>

namespace ember {

/// Half floats of linear light with the sRGB primaries, ZIP-compressed.
std::string encodeExr(const LightImage& light, AlphaForm alpha);

} // namespace ember
