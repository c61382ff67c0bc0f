#pragma once

#include "ui/files/scene_locations.h"

namespace ember::ui {

/// A named group of scenes in the Library or on the welcome screen.
struct SceneCategory {
    QString name;
    std::vector<SceneEntry> scenes;
};

/// The bundled presets, as `assets/library.json` groups them: game effects come first.
std::vector<SceneCategory> presetCategories();

} // namespace ember::ui
