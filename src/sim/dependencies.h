#pragma once

#include "model/object_edits.h"

#include <set>

namespace ember {

/// How much of an object something reads.
enum class Reading { Pose, Everything };

/// Stepped objects that refer to or pull on one another and so must be stepped together, with all
/// else that their states depend on. Lists are sorted by id: outliner order changes nothing.
struct IslandPlan {
    ObjectIds members;
    std::map<ObjectId, std::set<std::size_t>> providers; ///< With the members that each reaches.
    std::map<ObjectId, Reading> inputs;
    std::set<std::pair<ObjectId, std::string>> borrowed; ///< See `Behaviour::borrows`.
    std::vector<std::size_t> performers;                 ///< Among the members.
    std::vector<std::pair<std::size_t, std::size_t>>
        stirrings; ///< A member, and one that stirs it.
    std::int64_t firstStep = 0;

    /// Among the members.
    std::optional<std::size_t> indexOf(const ObjectId& id) const;

    bool operator==(const IslandPlan&) const = default;
};

std::vector<IslandPlan> planIslands(const Document& document);

/// A time before which an island, planned alike in both documents, has the same states in both.
Ticks firstChange(const IslandPlan& plan, const Document& before, const Document& after);

} // namespace ember
