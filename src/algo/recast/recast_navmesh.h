#pragma once

#include "algo/agents/navmesh.h"

namespace ember {

/// Builds a navigation mesh with Recast. Its paths are found by Detour.
Result<NavMeshPtr> buildRecastNavMesh(std::span<const Triangle> triangles,
                                      const NavSettings& settings, const NavMesh::AreaAt& areaAt);

} // namespace ember
