#pragma once

#include "algo/agents/navmesh.h"

namespace ember::recast {

/// Builds a navigation mesh with Recast. Its paths are found by Detour.
Result<agents::NavMeshPtr> buildRecastNavMesh(std::span<const geometry::Triangle> triangles,
                                              const agents::NavMeshSettings& settings,
                                              const agents::NavMesh::AreaAt& areaAt);

} // namespace ember::recast
