#pragma once

#include "model/kind.h"

namespace ember {

const Kind& navmeshKind();
const Kind& zoneKind();

} // namespace ember
