#pragma once

#include "ai/survey.h"
#include "algo/agents/steering.h"
#include "model/property_table.h"

#include <mutex>

namespace ember {

/// What makes one way better than another.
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
    std::size_t next = 0;    ///< The corner that it is making for.
    std::int64_t survey = 0; ///< Counts the refreshes of the mesh, up to when it was planned.

    std::uint64_t chosen = 0; ///< A `Target::identity`.

    bool isHopeless() const { return path && !path->arrives; }
    bool lacksGround() const { return path && path->corners.empty(); }

    /// Adds what is left of the path.
    void explain(const glm::dvec3& from, const std::optional<Target>& goal, Insight& insight) const;
};

/// Leads agents over the scene's navigation mesh for one step. Any thread may ask.
class Navigator {
public:
    /// Of a crowd, only so many are counted as watchers.
    static constexpr std::size_t mostWatchers = 8;

    Navigator(const Step& step, RouteChoice choice) : step_(step), choice_(std::move(choice)) {}

    /// Plans afresh if that is due, to whichever of the nearest goals is the shortest walk, and
    /// gives the urge to follow the path and stop at its end. With no mesh it goes straight.
    glm::dvec3 lead(Journey& journey, const Steerer& self, const Targets& goals,
                    double slowing) const;
    glm::dvec3 lead(Journey& journey, const Steerer& self, std::span<const Target> goals,
                    double slowing) const;

private:
    Journey choose(const glm::dvec3& from, std::span<const Target> goals) const;
    NavPath plan(const glm::dvec3& from, const Target& goal) const;

    const Step& step_;
    RouteChoice choice_;

    // Most steps plan nothing, so the mesh is found only when it is first needed.
    mutable std::once_flag surveyed_;
    mutable std::shared_ptr<const Survey> survey_;
};

/// A warning for an object, some or all of whose agents are on this hopeless journey.
std::string troubleWith(const Journey& journey, bool isAll);

/// For a kind's `doubts`: nothing if the scene has a navigation mesh.
std::optional<std::string> lackOfNavigation(const Document& document);

} // namespace ember
