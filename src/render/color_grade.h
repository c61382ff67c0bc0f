#pragma once

#include "algo/image/linear_image.h"
#include "model/scene_settings.h"

namespace ember::render {

/// The weights of red, green and blue in luminance, from ITU-R BT.709.
constexpr glm::vec3 lumaWeights(0.2126F, 0.7152F, 0.0722F);

/// The factor for each channel. It leaves the brightness of white as it is.
glm::vec3 whiteBalanceOf(const model::ColorGrade& grade);

/// Grades the part of an output frame that starts at `corner`, as `shaders/grade.glsl` does.
void applyGrade(image::LinearImage& image, const model::ColorGrade& grade, glm::ivec2 corner,
                glm::ivec2 frameSize);

} // namespace ember::render
