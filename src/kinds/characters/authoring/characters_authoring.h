#pragma once

#include "authoring/authoring.h"

namespace ember {

void registerCharacterAuthoring(AuthoringRegistry& registry);
void registerMachineAuthoring(AuthoringRegistry& registry);
void registerNoiseAuthoring(AuthoringRegistry& registry);
void registerMarkersAuthoring(AuthoringRegistry& registry);

inline void registerCharactersAuthoring(AuthoringRegistry& registry) {
    registerCharacterAuthoring(registry);
    registerMachineAuthoring(registry);
    registerNoiseAuthoring(registry);
    registerMarkersAuthoring(registry);
}

} // namespace ember
