#pragma once

#include "algo/geometry/mesh.h"

#include <span>

namespace ember {

/// Each is centred on the origin. The plane faces +Y, and the cylinder and cone stand along Y.
enum class Primitive { Box, Sphere, Plane, Cylinder, Cone };

/// One unit across.
const MeshPtr& unitMesh(Primitive primitive);

/// The same, finely divided. All have the same triangles, so any can be blended into any other.
const Mesh& morphableMesh(Primitive primitive);

struct MorphTarget {
    Primitive primitive;
    glm::dvec3 size;
    double weight = 0;
};

/// `base` plus, for each target, its weight times its difference from the base.
Mesh morph(const MorphTarget& base, std::span<const MorphTarget> targets);

} // namespace ember
