#pragma once

#include "authoring/authoring.h"

namespace ember::effects {

void registerEffectsAuthoring(authoring::AuthoringRegistry& registry);

} // namespace ember::effects
