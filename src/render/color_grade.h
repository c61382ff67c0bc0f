#pragma once

#include "algo/image/linear_image.h"
#include "model/scene_settings.h"

namespace ember::render {

/// The factor for each channel. It leaves the brightness of white as it is.
glm::vec3 whiteBalanceOf(const model::ColorGrade& grade);

/// Grades a whole output frame, as `shaders/grade.glsl` does in the viewport.
void applyGrade(image::LinearImage& image, const model::ColorGrade& grade);

} // namespace ember::render
