#pragma once

#include "algo/curves/spline.h"

namespace ember::basics {

inline bool hasHandles(const curves::SplineShape& shape) {
    return shape.type == curves::SplineType::Bezier;
}

} // namespace ember::basics
