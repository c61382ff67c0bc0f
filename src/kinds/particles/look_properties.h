#pragma once

#include "kinds/particles/emitter.h"
#include "model/property_table.h"

namespace ember {

/// The appearance properties in the emitter's first inspector section. All are look-only.
table::Lines<Emitter> mainLookLines();

/// The rest of the emitter's appearance properties. All are look-only, except the few that change
/// what the state holds, which are marked structural.
table::Lines<Emitter> lookLines();

} // namespace ember
