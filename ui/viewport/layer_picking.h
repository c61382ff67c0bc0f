#pragma once

#include "sim/frame.h"

namespace ember {

/// The footage layers that cover a point in image space, from front to back.
std::vector<const FrameObject*> layersAt(const Frame& frame, const glm::dvec2& place);

/// The layer's average colour around an image-space point, before its matte is applied.
Color colorAt(const FrameObject& layer, const glm::dvec2& place);

} // namespace ember
