#pragma once

#include "algo/curves/spline.h"

namespace ember {

inline bool hasHandles(const SplineShape& shape) {
    return shape.type == SplineType::Bezier;
}

} // namespace ember
