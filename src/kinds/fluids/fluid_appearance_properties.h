#pragma once

#include "kinds/fluids/fluid.h"
#include "model/property_table.h"

namespace ember::fluids {

model::table::PropertyTable<FluidAppearance> fluidAppearanceTable();

} // namespace ember::fluids
