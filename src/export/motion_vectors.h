#pragma once

#include "algo/image/light_image.h"
#include "sim/frame.h"

namespace ember {

/// A frame and the camera that it is seen through.
struct SeenFrame {
    const Frame& frame;
    View view;
};

/// Renders how far each pixel moves from one frame to the next, as a fraction of the image. Red is
/// rightwards and green is downwards; ½ means no motion, and 0 and 1 mean ∓`range`. Overlapping
/// billboards are weighted by their visibility. A mesh moves as its origin does, and ribbons count
/// as stationary.
LightImage motionVectors(const SeenFrame& now, const SeenFrame& next, double aspect, double range,
                         const std::function<LightImage(const Frame&)>& capture);

} // namespace ember
