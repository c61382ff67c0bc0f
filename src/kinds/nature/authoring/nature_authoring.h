#pragma once

#include "authoring/authoring.h"

namespace ember::nature {

void registerPatternAuthoring(authoring::AuthoringRegistry& registry);
void registerPlantAuthoring(authoring::AuthoringRegistry& registry);
void registerTerrainAuthoring(authoring::AuthoringRegistry& registry);

inline void registerNatureAuthoring(authoring::AuthoringRegistry& registry) {
    registerPatternAuthoring(registry);
    registerPlantAuthoring(registry);
    registerTerrainAuthoring(registry);
}

} // namespace ember::nature
