#pragma once

#include "model/kind.h"

namespace ember::footage {

const model::Kind& footageLayerKind();
const model::Kind& sceneLayerKind();
const model::Kind& solidLayerKind();
const model::Kind& morphKind();
const model::Kind& stopMotionKind();
const model::Kind& trackerKind();
const model::Kind& trackKind();

} // namespace ember::footage
