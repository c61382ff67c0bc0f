#pragma once

#include "algo/geometry/mesh.h"

#include <span>

namespace ember {

/// The cartoon filter's time shift: each vertex is placed as of its own time, later the further
/// it lies towards the leading edge. So that edge sets off first, and the shape stretches.
///
/// `poses` are an odd number of placements, evenly spaced in time with the present in the middle.
/// The result has the world's axes and the present placement's origin.
Mesh shiftInTime(Mesh mesh, std::span<const glm::dmat4> poses);

} // namespace ember
