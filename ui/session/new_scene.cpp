#include "ui/session/new_scene.h"

namespace ember::ui {

model::Document newScene() {
    model::Document document;
    document.modify(model::sceneId, [](model::Object& scene) {
        auto& settings = scene.stored<model::SceneSettings>();
        settings.environment.source = model::EnvironmentSettings::skyName;
        settings.ambientOcclusion = 1;
    });
    return document;
}

} // namespace ember::ui
