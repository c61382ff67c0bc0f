#pragma once

#include "algo/image/linear_image.h"
#include "model/scene_settings.h"

/// The last post-processing steps on the CPU, for HDR images that are averaged first, as motion
/// blur does. `shaders/post_process.frag` does the same for all other images.
namespace ember::render {

/// Maps HDR colours to at most 1. Negative values are kept.
void applyToneMap(image::LinearImage& image, model::ToneMap toneMap);

/// Composites `image` over a background colour. Both are premultiplied and linear.
void compositeOver(image::LinearImage& image, const glm::vec4& background);

} // namespace ember::render
