#pragma once

#include "ai/targets.h"
#include "algo/agents/navmesh.h"

namespace ember {

/// A navigation mesh, and what its areas mean.
struct Survey {
    Result<NavMeshPtr> mesh;

    /// For each area of ground that no watcher sees. As many again follow, for ground that one
    /// does.
    std::vector<double> zoneCosts;

    bool isExposed(int area) const { return area >= static_cast<int>(zoneCosts.size()); }
    double zoneCostOf(int area) const { return zoneCosts[area % zoneCosts.size()]; }
};

/// Of the colliders and zones, with the ground split by whether any of `watchers` can see it. It
/// is a pure function of these, and the last few are remembered.
std::shared_ptr<const Survey> surveyOf(const Navigation& navigation,
                                       const Surroundings& surroundings,
                                       std::span<const Target> watchers);

} // namespace ember
