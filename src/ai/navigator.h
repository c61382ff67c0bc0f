#pragma once

#include "ai/baked_navmesh.h"
#include "algo/agents/steering.h"
#include "model/property_table.h"

#include <mutex>

namespace ember::ai {

/// The settings that decide which path is best.
struct PathPreferences {
    enum class Preference { Cheapest, Shortest, Covered };

    Preference prefer = Preference::Cheapest;
    model::ObjectId watcher{};
    double exposureCost = 10;
};

model::table::PropertyTable<PathPreferences> pathPreferencesTable();

/// An agent's progress along a path.
struct PathProgress {
    std::shared_ptr<const agents::NavPath> path;
    std::size_t nextCorner = 0; ///< The index of the corner that the agent is heading for.
    std::int64_t navMeshGeneration =
        0; ///< The number of mesh refreshes before the path was planned.

    std::uint64_t goalIdentity = 0; ///< The goal's `Target::identity`.

    bool isUnreachable() const { return path && !path->reachesGoal; }
    bool lacksGround() const { return path && path->corners.empty(); }

    /// Adds the rest of the path to the debug overlay.
    void addOverlay(const glm::dvec3& from, const std::optional<Target>& goal,
                    sim::DebugOverlay& overlay) const;
};

/// Steers agents over the scene's navigation mesh for one step. Thread-safe.
class Navigator {
public:
    /// At most this many agents of a crowd count as watchers.
    static constexpr std::size_t maxWatchers = 8;

    Navigator(const sim::Step& step, PathPreferences preferences)
        : step_(step), preferences_(std::move(preferences)) {}

    /// Returns the steering force that follows the path and stops at its end. When a new path is
    /// due, it plans to whichever of the nearest goals is the shortest walk. Without a navigation
    /// mesh, it steers straight to the goal.
    glm::dvec3 steerToGoal(PathProgress& progress, const agents::SteeringAgent& self,
                           const TargetSet& goals, double slowingRadius) const;
    glm::dvec3 steerToGoal(PathProgress& progress, const agents::SteeringAgent& self,
                           std::span<const Target> goals, double slowingRadius) const;

private:
    PathProgress chooseGoal(const glm::dvec3& from, std::span<const Target> goals) const;
    agents::NavPath planPath(const glm::dvec3& from, const Target& goal) const;

    const sim::Step& step_;
    PathPreferences preferences_;

    // Most steps plan nothing, so the mesh is baked or fetched only when it is first needed.
    mutable std::once_flag bakeOnce_;
    mutable std::shared_ptr<const BakedNavMesh> navMesh_;
};

/// The warning for an object when some or all of its agents cannot reach their goal.
std::string describeUnreachableGoal(const PathProgress& progress, bool affectsAllAgents);

/// A message for a kind's `diagnostics`; nothing if the scene has a navigation mesh.
std::optional<std::string> diagnoseMissingNavMesh(const model::Document& document);

} // namespace ember::ai
