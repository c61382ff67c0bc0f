#pragma once

#include "model/kind.h"

namespace ember::physics {

const model::Kind& rigidBodyKind();
const model::Kind& jointKind();
const model::Kind& outcomeKind();
const model::Kind& softBodyKind();

} // namespace ember::physics
