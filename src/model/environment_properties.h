#pragma once

#include "model/property_table.h"
#include "model/scene_settings.h"

namespace ember::model {

table::PropertyTable<EnvironmentSettings> environmentTable();

} // namespace ember::model
