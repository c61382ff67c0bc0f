#pragma once

#include "model/validation.h"

namespace ember {

/// Cycles in which an emitter's particles lead to more of their own, through sub-emitters or
/// splashes. Such a scene is valid, but its particles multiply until a budget stops them.
std::vector<Fault> findSpawnCycles(const Document& document);

} // namespace ember
