#pragma once

#include "algo/geometry/mesh.h"
#include "algo/geometry/outlines.h"

namespace ember::geometry {

/// The cross-section of an extrusion's edge.
struct ExtrusionProfile {
    double depth = 0;               ///< From face to face, including the bevels.
    double bevel = 0;               ///< It adds to the outline, and is limited to half the depth.
    std::int64_t bevelSegments = 3; ///< 1 is a flat chamfer.

    bool operator==(const ExtrusionProfile&) const = default;
};

/// Extrudes `shape` along Z, about Z = 0, after scaling it and then moving it by `offset`. The
/// result is closed. With no depth it is the front face alone.
Mesh extrude(const FlatShape& shape, double scale, const glm::dvec2& offset,
             const ExtrusionProfile& profile);

} // namespace ember::geometry
