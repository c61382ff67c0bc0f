#pragma once

#include "model/kind.h"

namespace ember {

const Kind& layerKind();
const Kind& sceneLayerKind();
const Kind& morphKind();
const Kind& stopMotionKind();
const Kind& trackerKind();
const Kind& trackKind();

} // namespace ember
