#pragma once

#include "ai/targets.h"
#include "algo/agents/navmesh.h"

namespace ember::ai {

/// A navigation mesh, with the cost and visibility of each of its areas.
struct BakedNavMesh {
    Result<agents::NavMeshPtr> mesh;

    /// The cost of each area that no watcher sees. The same number of areas follow, with the same
    /// costs, for ground that a watcher does see.
    std::vector<double> zoneCosts;

    bool isExposed(int area) const { return area >= static_cast<int>(zoneCosts.size()); }
    double zoneCostOf(int area) const { return zoneCosts[area % zoneCosts.size()]; }
};

/// Bakes a navigation mesh from the colliders and zones, splitting the ground by whether any of
/// `watchers` can see it. It is a pure function of its arguments, and recent results are cached.
std::shared_ptr<const BakedNavMesh> bakeNavMesh(const sim::NavMeshRequest& request,
                                                const sim::Influences& influences,
                                                std::span<const Target> watchers);

} // namespace ember::ai
