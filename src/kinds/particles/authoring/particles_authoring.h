#pragma once

#include "authoring/authoring.h"

namespace ember {

void registerParticlesAuthoring(AuthoringRegistry& registry);

} // namespace ember
