#pragma once

#include "algo/image/light_image.h"
#include "model/scene_settings.h"

/// The last steps of making a picture, for light that was captured to be averaged first.
/// `shaders/encode.frag` does the same for the viewport.
namespace ember {

/// Brings light into the range from black to white.
void applyToneMap(LightImage& light, ToneMap toneMap);

void layOver(LightImage& light, const glm::vec4& background);

} // namespace ember
