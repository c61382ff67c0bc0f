#pragma once

#include "model/kind.h"

namespace ember {

const Kind& attractorKind();
const Kind& dragKind();
const Kind& gatherKind();
const Kind& gravitationKind();
const Kind& gravityKind();
const Kind& pathForceKind();
const Kind& potentialKind();
const Kind& springKind();
const Kind& turbulenceKind();
const Kind& vortexKind();
const Kind& windGridKind();
const Kind& windKind();

} // namespace ember
