#pragma once

#include "model/kind.h"

namespace ember::navigation {

const model::Kind& navmeshKind();
const model::Kind& zoneKind();

} // namespace ember::navigation
