#pragma once

#include "ai/survey.h"
#include "algo/agents/steering.h"
#include "model/property_table.h"

#include <mutex>

namespace ember {

/// The settings that decide which path is best.
struct RouteChoice {
    enum class Preference { Cheapest, Shortest, Covered };

    Preference prefer = Preference::Cheapest;
    ObjectId watcher{};
    double exposureCost = 10;
};

table::Lines<RouteChoice> routeLines();

/// An agent's progress along a path.
struct Journey {
    std::shared_ptr<const NavPath> path;
    std::size_t next = 0;    ///< The index of the corner that the agent is heading for.
    std::int64_t survey = 0; ///< The number of mesh refreshes before the path was planned.

    std::uint64_t chosen = 0; ///< The goal's `Target::identity`.

    bool isHopeless() const { return path && !path->arrives; }
    bool lacksGround() const { return path && path->corners.empty(); }

    /// Adds the rest of the path to the debug overlay.
    void explain(const glm::dvec3& from, const std::optional<Target>& goal, Insight& insight) const;
};

/// Steers agents over the scene's navigation mesh for one step. Thread-safe.
class Navigator {
public:
    /// At most this many agents of a crowd count as watchers.
    static constexpr std::size_t mostWatchers = 8;

    Navigator(const Step& step, RouteChoice choice) : step_(step), choice_(std::move(choice)) {}

    /// Returns the steering force that follows the path and stops at its end. When a new path is
    /// due, it plans to whichever of the nearest goals is the shortest walk. Without a navigation
    /// mesh, it steers straight to the goal.
    glm::dvec3 lead(Journey& journey, const Steerer& self, const Targets& goals,
                    double slowing) const;
    glm::dvec3 lead(Journey& journey, const Steerer& self, std::span<const Target> goals,
                    double slowing) const;

private:
    Journey choose(const glm::dvec3& from, std::span<const Target> goals) const;
    NavPath plan(const glm::dvec3& from, const Target& goal) const;

    const Step& step_;
    RouteChoice choice_;

    // Most steps plan nothing, so the mesh is baked or fetched only when it is first needed.
    mutable std::once_flag surveyed_;
    mutable std::shared_ptr<const Survey> survey_;
};

/// The warning for an object when some or all of its agents cannot reach their goal.
std::string troubleWith(const Journey& journey, bool isAll);

/// A message for a kind's `diagnostics`; nothing if the scene has a navigation mesh.
std::optional<std::string> lackOfNavigation(const Document& document);

} // namespace ember
