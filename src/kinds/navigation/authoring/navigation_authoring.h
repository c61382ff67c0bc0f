#pragma once

#include "authoring/authoring.h"

namespace ember::navigation {

void registerNavmeshAuthoring(authoring::AuthoringRegistry& registry);
void registerZoneAuthoring(authoring::AuthoringRegistry& registry);

inline void registerNavigationAuthoring(authoring::AuthoringRegistry& registry) {
    registerNavmeshAuthoring(registry);
    registerZoneAuthoring(registry);
}

} // namespace ember::navigation
