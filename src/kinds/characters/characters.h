#pragma once

#include "model/kind.h"

namespace ember {

const Kind& characterKind();
const Kind& machineKind();
const Kind& markersKind();
const Kind& noiseKind();
const Kind& scriptKind();

} // namespace ember
