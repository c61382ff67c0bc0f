#pragma once

#include "authoring/authoring.h"

namespace ember {

void registerNavmeshAuthoring(AuthoringRegistry& registry);
void registerZoneAuthoring(AuthoringRegistry& registry);

inline void registerNavigationAuthoring(AuthoringRegistry& registry) {
    registerNavmeshAuthoring(registry);
    registerZoneAuthoring(registry);
}

} // namespace ember
