#pragma once

#include "algo/image/light_image.h"
#include "sim/frame.h"

namespace ember {

struct SeenFrame {
    const Frame& frame;
    View view;
};

/// How far each pixel moves from one frame to the next, as a share of the picture: red to the right
/// and green downwards, with ½ for still and 0 and 1 for ∓`range`. Where sprites overlap, each
/// counts as much as it shows. A solid moves as its origin does, and ribbons count as still.
LightImage motionVectors(const SeenFrame& now, const SeenFrame& next, double aspect, double range,
                         const std::function<LightImage(const Frame&)>& capture);

} // namespace ember
