#pragma once

#include "model/kind.h"

namespace ember {

/// Every kind that Emberline has, in the order of the Add menu.
const Registry& allKinds();

} // namespace ember
