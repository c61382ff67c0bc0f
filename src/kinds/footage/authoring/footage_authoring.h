#pragma once

#include "authoring/authoring.h"

namespace ember::footage {

void registerFootageLayerAuthoring(authoring::AuthoringRegistry& registry);
void registerMorphAuthoring(authoring::AuthoringRegistry& registry);
void registerStopMotionAuthoring(authoring::AuthoringRegistry& registry);
void registerTrackerAuthoring(authoring::AuthoringRegistry& registry);

inline void registerFootageAuthoring(authoring::AuthoringRegistry& registry) {
    registerFootageLayerAuthoring(registry);
    registerMorphAuthoring(registry);
    registerStopMotionAuthoring(registry);
    registerTrackerAuthoring(registry);
}

} // namespace ember::footage
