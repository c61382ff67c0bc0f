#pragma once

#include "authoring/authoring.h"

namespace ember {

void registerPatternAuthoring(AuthoringRegistry& registry);
void registerPlantAuthoring(AuthoringRegistry& registry);
void registerTerrainAuthoring(AuthoringRegistry& registry);

inline void registerNatureAuthoring(AuthoringRegistry& registry) {
    registerPatternAuthoring(registry);
    registerPlantAuthoring(registry);
    registerTerrainAuthoring(registry);
}

} // namespace ember
