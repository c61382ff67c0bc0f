#pragma once

#include "model/kind.h"

namespace ember {

const Kind& waterKind();
const Kind& terrainKind();
const Kind& plantKind();
const Kind& patternKind();

} // namespace ember
