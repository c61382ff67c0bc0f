#pragma once

#include "model/object_edits.h"
#include "sim/provider_group.h"

#include <set>

namespace ember::sim {

/// An island: stepped objects that refer to or attract one another, and so must be stepped
/// together. The plan also lists everything else that their states depend on. Lists are sorted by
/// id, so outliner order has no effect.
struct IslandPlan {
    model::ObjectIds members;
    std::vector<ProviderGroupPtr> providers;   ///< For each member.
    IslandInputs inputs;                       ///< Besides those of the providers.
    std::vector<std::size_t> simulatedObjects; ///< Indices into `members`.
    /// Pairs of member indices: a `MovingBodyReceiver`, and an object whose moving bodies disturb
    /// it.
    std::vector<std::pair<std::size_t, std::size_t>> moverLinks;
    /// Pairs of member indices: a `SurfaceReader`, and the member that it reads.
    std::vector<std::pair<std::size_t, std::size_t>> surfaceLinks;

    /// Pairs of member indices: a `FlowProvider`, and a member that it carries.
    std::vector<std::pair<std::size_t, std::size_t>> flowLinks;
    std::int64_t firstStep = 0;

    /// The index of an object in `members`.
    std::optional<std::size_t> indexOf(const model::ObjectId& id) const;

    /// Every object whose edits can invalidate the island.
    std::set<model::ObjectId> allInputs() const;

    bool operator==(const IslandPlan&) const = default;
};

/// Partitions the document's stepped objects into islands.
std::vector<IslandPlan> planIslands(const model::Document& document);

/// Finds how an edit from one document to another affects islands.
class EditInvalidation {
public:
    EditInvalidation(const model::Document& before, const model::Document& after)
        : before_(before), after_(after) {}

    /// The earliest time at which the edit can change an island's state, given that its plan is
    /// the same in both. Checkpoints from then on must be dropped. It is `distantFuture` if the
    /// edit does not affect the island.
    Ticks firstInvalidatedTime(const IslandPlan& plan);

private:
    const model::Document& before_;
    const model::Document& after_;
    std::map<const ProviderGroup*, Ticks> groupChanges_;
};

} // namespace ember::sim
