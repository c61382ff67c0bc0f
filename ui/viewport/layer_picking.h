#pragma once

#include "sim/frame.h"

namespace ember::ui {

/// The footage layers that cover a point in image space, from front to back.
std::vector<const sim::FrameObject*> layersAt(const sim::Frame& frame, const glm::dvec2& point);

/// The layer's average colour around an image-space point, before its matte is applied.
image::Color sampleLayerColor(const sim::FrameObject& layer, const glm::dvec2& point);

} // namespace ember::ui
