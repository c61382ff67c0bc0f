#pragma once

#include "model/kind.h"

namespace ember::characters {

const model::Kind& characterKind();
const model::Kind& machineKind();
const model::Kind& markersKind();
const model::Kind& soundSourceKind();
const model::Kind& scriptKind();

} // namespace ember::characters
