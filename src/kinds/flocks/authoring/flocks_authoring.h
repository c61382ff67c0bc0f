#pragma once

#include "authoring/authoring.h"

namespace ember::flocks {

void registerFlocksAuthoring(authoring::AuthoringRegistry& registry);

} // namespace ember::flocks
