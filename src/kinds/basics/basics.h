#pragma once

#include "model/kind.h"

namespace ember::basics {

const model::Kind& cameraKind();
const model::Kind& groupKind();
const model::Kind& lightKind();
const model::Kind& pathKind();
const model::Kind& shapeKind();

} // namespace ember::basics
