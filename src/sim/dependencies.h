#pragma once

#include "model/object_edits.h"

namespace ember {

/// How much of an object something reads.
enum class Reading { Pose, Everything };

/// Stepped objects that refer to one another and so must be stepped together, with everything
/// else that their states depend on. Lists are sorted by id: outliner order changes nothing.
struct IslandPlan {
    ObjectIds members;
    ObjectIds providers;
    std::map<ObjectId, Reading> inputs;

    bool operator==(const IslandPlan&) const = default;
};

std::vector<IslandPlan> planIslands(const Document& document);

/// A time before which an island, planned alike in both documents, has the same states in both.
Ticks firstChange(const IslandPlan& plan, const Document& before, const Document& after);

} // namespace ember
