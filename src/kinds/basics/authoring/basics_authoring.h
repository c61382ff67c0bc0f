#pragma once

#include "authoring/authoring.h"

namespace ember::basics {

void registerCameraAuthoring(authoring::AuthoringRegistry& registry);
void registerLightAuthoring(authoring::AuthoringRegistry& registry);
void registerPathAuthoring(authoring::AuthoringRegistry& registry);
void registerSceneAuthoring(authoring::AuthoringRegistry& registry);
void registerShapeAuthoring(authoring::AuthoringRegistry& registry);

inline void registerBasicsAuthoring(authoring::AuthoringRegistry& registry) {
    registerCameraAuthoring(registry);
    registerLightAuthoring(registry);
    registerPathAuthoring(registry);
    registerSceneAuthoring(registry);
    registerShapeAuthoring(registry);
}

} // namespace ember::basics
