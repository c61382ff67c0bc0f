#pragma once

#include "model/scene_settings.h"

namespace ember::model {

/// The `pixel_art` property of the scene.
table::PropertyBuilder<SceneSettings> pixelArtProperty();

} // namespace ember::model
