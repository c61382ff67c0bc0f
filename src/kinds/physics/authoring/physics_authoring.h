#pragma once

#include "authoring/authoring.h"

namespace ember {

void registerBodyAuthoring(AuthoringRegistry& registry);
void registerJointAuthoring(AuthoringRegistry& registry);
void registerSoftAuthoring(AuthoringRegistry& registry);
void registerOutcomeAuthoring(AuthoringRegistry& registry);

inline void registerPhysicsAuthoring(AuthoringRegistry& registry) {
    registerBodyAuthoring(registry);
    registerJointAuthoring(registry);
    registerSoftAuthoring(registry);
    registerOutcomeAuthoring(registry);
}

} // namespace ember
