#pragma once

#include "authoring/authoring.h"

namespace ember::characters {

void registerCharacterAuthoring(authoring::AuthoringRegistry& registry);
void registerMachineAuthoring(authoring::AuthoringRegistry& registry);
void registerSoundSourceAuthoring(authoring::AuthoringRegistry& registry);
void registerMarkersAuthoring(authoring::AuthoringRegistry& registry);

inline void registerCharactersAuthoring(authoring::AuthoringRegistry& registry) {
    registerCharacterAuthoring(registry);
    registerMachineAuthoring(registry);
    registerSoundSourceAuthoring(registry);
    registerMarkersAuthoring(registry);
}

} // namespace ember::characters
