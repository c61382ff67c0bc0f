#pragma once

#include "algo/image/light_image.h"
#include "model/scene_settings.h"

/// The last post-processing steps on the CPU, for HDR images that are averaged first, as motion
/// blur does. `shaders/post_process.frag` does the same for the viewport.
namespace ember {

/// Maps HDR colours to at most 1. Negative values are kept.
void applyToneMap(LightImage& light, ToneMap toneMap);

/// Composites `image` over a background colour. Both are premultiplied and linear.
void layOver(LightImage& light, const glm::vec4& background);

} // namespace ember
