#pragma once

#include "authoring/authoring.h"

namespace ember::fluids {

void registerFluidsAuthoring(authoring::AuthoringRegistry& registry);

} // namespace ember::fluids
