#pragma once

#include "model/kind.h"

namespace ember {

const Kind& cameraKind();
const Kind& groupKind();
const Kind& lightKind();
const Kind& pathKind();
const Kind& shapeKind();

} // namespace ember
