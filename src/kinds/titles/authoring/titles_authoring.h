#pragma once

#include "authoring/authoring.h"

namespace ember::titles {

void registerTitlesAuthoring(authoring::AuthoringRegistry& registry);

} // namespace ember::titles
