#pragma once

#include "sim/frame.h"

namespace ember {

/// The layers of footage that lie over a point of picture space, from the front.
std::vector<const FrameObject*> layersAt(const Frame& frame, const glm::dvec2& place);

/// A layer's colour round there, before its matte.
Color colorAt(const FrameObject& layer, const glm::dvec2& place);

} // namespace ember
