#pragma once

#include "model/kind.h"

namespace ember::kinds {

/// Every kind that Emberline has, in the order of the Add menu.
const model::KindRegistry& allKinds();

/// Those that the game runtime plays.
const model::KindRegistry& runtimeKinds();

} // namespace ember::kinds
