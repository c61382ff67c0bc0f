#pragma once

#include "algo/image/linear_image.h"
#include "sim/frame.h"

namespace ember::exports {

/// A frame and the camera that it is seen through.
struct FrameWithCamera {
    const sim::Frame& frame;
    sim::View view;
};

/// Renders how far each pixel moves from one frame to the next, as a fraction of the image. Red is
/// rightwards and green is downwards; ½ means no motion, and 0 and 1 mean ∓`range`. Overlapping
/// billboards are weighted by their visibility. A mesh moves as its origin does, and ribbons count
/// as stationary.
image::LinearImage
renderMotionVectors(const FrameWithCamera& now, const FrameWithCamera& next, double aspect,
                    double range,
                    const std::function<image::LinearImage(const sim::Frame&)>& capture);

} // namespace ember::exports
