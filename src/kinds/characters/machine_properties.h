#pragma once

#include "model/property.h"

namespace ember {

Properties machineProperties();

} // namespace ember
