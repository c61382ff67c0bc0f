#pragma once

#include "model/kind.h"

namespace ember::nature {

const model::Kind& waterKind();
const model::Kind& terrainKind();
const model::Kind& plantKind();
const model::Kind& patternKind();

} // namespace ember::nature
