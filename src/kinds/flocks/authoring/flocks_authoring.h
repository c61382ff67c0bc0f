#pragma once

#include "authoring/authoring.h"

namespace ember {

void registerFlocksAuthoring(AuthoringRegistry& registry);

} // namespace ember
