#pragma once

#include "model/validation.h"

namespace ember::model {

/// Finds cycles in which an emitter's particles spawn more of themselves, through sub-emitters or
/// splashes. Such a scene is valid, but its particles multiply until a limit stops them.
std::vector<SceneIssue> findSpawnCycles(const Document& document);

} // namespace ember::model
