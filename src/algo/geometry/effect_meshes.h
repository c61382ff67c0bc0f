#pragma once

#include "algo/geometry/mesh.h"

namespace ember::geometry {

enum class EffectMeshType { Quad, Ring, Arc, Cylinder, Cone, Dome, Sphere, Helix };

/// A generated mesh that is one unit across. The first three types lie in the XY plane, and the
/// rest stand along Y. U runs clockwise round a flat one, or to the right round the front of a
/// solid. V runs from the outer edge, or the top.
struct EffectMeshShape {
    EffectMeshType type = EffectMeshType::Ring;
    double sweep = 360;       ///< Degrees. The middle of the sweep is at +Y, or +Z for a solid.
    double sweepFraction = 1; ///< How much of the sweep is built, from U = 0.
    double width = 0.3;       ///< Of a ring, an arc or a helix's band, as a fraction of the radius.
    double topRadius = 1;     ///< Of a cylinder or a helix, as a multiple of the bottom's.
    double bulge = 0;         ///< How far the middle of a cylinder or a cone bows out.
    double edgeFade = 0;      ///< The fraction of V at each edge over which the alpha falls to 0.
    double endFade = 0;       ///< The same for U.
    int segments = 48;        ///< Along U, in each turn.

    bool operator==(const EffectMeshShape&) const = default;
};

inline bool isFlat(EffectMeshType type) {
    return type <= EffectMeshType::Arc;
}

Mesh buildEffectMesh(const EffectMeshShape& shape);

} // namespace ember::geometry
