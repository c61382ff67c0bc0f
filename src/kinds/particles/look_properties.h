#pragma once

#include "kinds/particles/emitter.h"
#include "model/property_table.h"

namespace ember {

/// The part of an emitter's table that says how its particles look. All of it is look-only but for
/// the few lines that change what the state holds, which are marked structural.
table::Lines<Emitter> lookLines();

} // namespace ember
