#pragma once

#include "algo/geometry/mesh.h"

#include <span>

namespace ember::geometry {

/// The cartoon filter's time shift: each vertex is transformed at its own time, which is later the
/// closer it is to the leading edge. That edge therefore moves first, and the shape stretches.
///
/// `transforms` holds an odd number of samples, evenly spaced in time, with the current time in the
/// middle. The result is in world axes, relative to the current transform's origin.
Mesh applyTimeShift(Mesh mesh, std::span<const glm::dmat4> transforms);

} // namespace ember::geometry
