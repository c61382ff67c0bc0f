#pragma once

#include "algo/curves/easing.h"
#include "model/property.h"

namespace ember::model {

/// The property table of a key's `EasingParameters`.
const Properties& easingProperties();

} // namespace ember::model
