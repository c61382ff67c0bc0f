#pragma once

#include "authoring/authoring.h"

namespace ember {

void registerPlateAuthoring(AuthoringRegistry& registry);
void registerMorphAuthoring(AuthoringRegistry& registry);
void registerStopMotionAuthoring(AuthoringRegistry& registry);
void registerTrackerAuthoring(AuthoringRegistry& registry);

inline void registerFootageAuthoring(AuthoringRegistry& registry) {
    registerPlateAuthoring(registry);
    registerMorphAuthoring(registry);
    registerStopMotionAuthoring(registry);
    registerTrackerAuthoring(registry);
}

} // namespace ember
