#pragma once

#include "authoring/authoring.h"

namespace ember::forces {

void registerForcesAuthoring(authoring::AuthoringRegistry& registry);

} // namespace ember::forces
