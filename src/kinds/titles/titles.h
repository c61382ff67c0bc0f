#pragma once

#include "model/kind.h"

namespace ember::titles {

const model::Kind& svgKind();
const model::Kind& textKind();

} // namespace ember::titles
