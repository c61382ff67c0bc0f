#pragma once

#include "kinds/particles/emitter.h"
#include "model/property_table.h"

namespace ember::particles {

/// The appearance properties in the emitter's first inspector section. All are look-only.
model::table::PropertyTable<Emitter> mainAppearanceTable();

/// The rest of the emitter's appearance properties. All are look-only, except the few that change
/// what the state holds, which are marked structural.
model::table::PropertyTable<Emitter> appearanceTable();

model::table::PropertyTable<Emitter> meshAndMaterialTable();

/// Two parts of `appearanceTable`.
model::table::PropertyTable<Emitter> particleAxesTable();
model::table::PropertyTable<Emitter> trailTable();

} // namespace ember::particles
