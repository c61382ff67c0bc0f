#pragma once

#include "model/object_edits.h"

#include <set>

namespace ember {

/// How much of an object an island depends on: only its pose, or all its simulated properties.
enum class Reading { Pose, Everything };

/// An island: stepped objects that refer to or attract one another, and so must be stepped
/// together. The plan also lists everything else that their states depend on. Lists are sorted by
/// id, so outliner order has no effect.
struct IslandPlan {
    ObjectIds members;
    /// Each influence provider, with the indices of the members that it affects.
    std::map<ObjectId, std::set<std::size_t>> providers;
    /// Every object whose edits can invalidate the island.
    std::map<ObjectId, Reading> inputs;
    std::set<std::pair<ObjectId, std::string>> borrowed; ///< See `Behaviour::extraDependencies`.
    std::vector<std::size_t> performers;                 ///< Indices into `members`.
    /// Pairs of member indices: a `MoverListener`, and an object whose moving bodies disturb it.
    std::vector<std::pair<std::size_t, std::size_t>> stirrings;
    std::int64_t firstStep = 0;

    /// The index of an object in `members`.
    std::optional<std::size_t> indexOf(const ObjectId& id) const;

    bool operator==(const IslandPlan&) const = default;
};

/// Partitions the document's stepped objects into islands.
std::vector<IslandPlan> planIslands(const Document& document);

/// The earliest time at which the edit from `before` to `after` can change an island's state, given
/// that its plan is the same in both. Checkpoints from then on must be dropped. It is
/// `distantFuture` if the edit does not affect the island.
Ticks firstChange(const IslandPlan& plan, const Document& before, const Document& after);

} // namespace ember
