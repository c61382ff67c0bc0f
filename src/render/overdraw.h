#pragma once

#include "sim/frame.h"

namespace ember::render {

/// What each layer adds to a pixel, in linear light. Red is full at 8 layers, yellow at 32 and
/// white at 128.
constexpr glm::vec3 overdrawPerLayer(1.0F / 8, 1.0F / 32, 1.0F / 128);

/// A frame that shows the fill cost of another: everything translucent is one additive colour over
/// its whole area, and everything opaque is black.
sim::Frame overdrawOf(const sim::Frame& frame);

} // namespace ember::render
