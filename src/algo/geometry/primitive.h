#pragma once

#include "algo/geometry/mesh.h"

#include <span>

namespace ember::geometry {

/// A basic shape, centred on the origin. The plane faces +Y; the cylinder and cone run along Y.
enum class Primitive { Box, Sphere, Plane, Cylinder, Cone };

/// The primitive's mesh, one unit across.
const MeshPtr& unitMesh(Primitive primitive);

/// A subdivided unit mesh. All primitives share one topology, so any two can be blended.
const MeshPtr& morphableMesh(Primitive primitive);

/// A sized primitive and its blend weight.
struct MorphTarget {
    Primitive primitive;
    glm::dvec3 size;
    double weight = 0;
};

/// `base` plus, for each target, its weight times its difference from the base.
Mesh morph(const MorphTarget& base, std::span<const MorphTarget> targets);

} // namespace ember::geometry
