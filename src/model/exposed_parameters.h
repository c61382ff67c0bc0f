#pragma once

#include "model/document.h"

namespace ember::model {

/// The objects whose parameters can be set by whatever plays a group or a scene. A scene exposes
/// its own, and those of its visible top-level groups.
std::vector<ObjectId> parameterOwnersOf(const Document& library, const ObjectId& groupOrScene);

/// The parameters of those objects, with their own values.
Parameters exposedParametersOf(const Document& library, const ObjectId& groupOrScene);

} // namespace ember::model
