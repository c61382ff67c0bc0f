#pragma once

#include "authoring/authoring.h"

namespace ember::physics {

void registerRigidBodyAuthoring(authoring::AuthoringRegistry& registry);
void registerJointAuthoring(authoring::AuthoringRegistry& registry);
void registerSoftBodyAuthoring(authoring::AuthoringRegistry& registry);
void registerOutcomeAuthoring(authoring::AuthoringRegistry& registry);

inline void registerPhysicsAuthoring(authoring::AuthoringRegistry& registry) {
    registerRigidBodyAuthoring(registry);
    registerJointAuthoring(registry);
    registerSoftBodyAuthoring(registry);
    registerOutcomeAuthoring(registry);
}

} // namespace ember::physics
