#pragma once

#include "authoring/authoring.h"

namespace ember {

void registerCameraAuthoring(AuthoringRegistry& registry);
void registerLightAuthoring(AuthoringRegistry& registry);
void registerPathAuthoring(AuthoringRegistry& registry);
void registerShapeAuthoring(AuthoringRegistry& registry);

inline void registerBasicsAuthoring(AuthoringRegistry& registry) {
    registerCameraAuthoring(registry);
    registerLightAuthoring(registry);
    registerPathAuthoring(registry);
    registerShapeAuthoring(registry);
}

} // namespace ember
