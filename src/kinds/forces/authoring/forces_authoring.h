#pragma once

#include "authoring/authoring.h"

namespace ember {

void registerForcesAuthoring(AuthoringRegistry& registry);

} // namespace ember
