#pragma once

#include "model/kind.h"

namespace ember {

const Kind& bodyKind();
const Kind& jointKind();
const Kind& outcomeKind();
const Kind& softKind();

} // namespace ember
