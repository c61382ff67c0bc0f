#pragma once

#include "algo/geometry/mesh.h"
#include "algo/materials/dissolve_field.h"
#include "sim/surface_settings.h"

namespace ember::sim {

/// The field whose front touches the meshes at 0 and leaves them at 1. Their units are `scale`
/// metres long.
materials::DissolveField fitDissolveField(const DissolveSettings& settings,
                                          std::span<const geometry::MeshPtr> meshes,
                                          const glm::dvec3& scale);

} // namespace ember::sim
