#pragma once

#include "authoring/authoring.h"

namespace ember::particles {

void registerParticlesAuthoring(authoring::AuthoringRegistry& registry);

} // namespace ember::particles
