#pragma once

#include "algo/curves/easing.h"
#include "model/property.h"

namespace ember {

/// Describes the `EasingShape` of a key.
const Properties& easingProperties();

} // namespace ember
