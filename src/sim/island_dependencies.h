#pragma once

#include "model/object_edits.h"

#include <set>

namespace ember::sim {

/// How much of an object an island depends on: only its pose, or all its simulated properties.
enum class DependencyScope { Pose, Everything };

/// An island: stepped objects that refer to or attract one another, and so must be stepped
/// together. The plan also lists everything else that their states depend on. Lists are sorted by
/// id, so outliner order has no effect.
struct IslandPlan {
    model::ObjectIds members;
    /// Each influence provider, with the indices of the members that it affects.
    std::map<model::ObjectId, std::set<std::size_t>> providers;
    /// Every object whose edits can invalidate the island.
    std::map<model::ObjectId, DependencyScope> inputs;
    std::set<std::pair<model::ObjectId, std::string>>
        extraDependencies;                     ///< See `Behaviour::extraDependencies`.
    std::vector<std::size_t> simulatedObjects; ///< Indices into `members`.
    /// Pairs of member indices: a `MovingBodyReceiver`, and an object whose moving bodies disturb
    /// it.
    std::vector<std::pair<std::size_t, std::size_t>> moverLinks;
    /// Pairs of member indices: a `SurfaceReader`, and the member that it reads.
    std::vector<std::pair<std::size_t, std::size_t>> surfaceLinks;
    std::int64_t firstStep = 0;

    /// The index of an object in `members`.
    std::optional<std::size_t> indexOf(const model::ObjectId& id) const;

    bool operator==(const IslandPlan&) const = default;
};

/// Partitions the document's stepped objects into islands.
std::vector<IslandPlan> planIslands(const model::Document& document);

/// The earliest time at which the edit from `before` to `after` can change an island's state, given
/// that its plan is the same in both. Checkpoints from then on must be dropped. It is
/// `distantFuture` if the edit does not affect the island.
Ticks firstInvalidatedTime(const IslandPlan& plan, const model::Document& before,
                           const model::Document& after);

} // namespace ember::sim
