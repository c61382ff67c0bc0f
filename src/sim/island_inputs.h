#pragma once

#include "model/document.h"

#include <set>

namespace ember::sim {

/// How much of an object an island depends on: only its pose, or all its simulated properties.
enum class DependencyScope { Pose, Everything };

/// The objects and properties whose edits can invalidate a simulation.
struct IslandInputs {
    std::map<model::ObjectId, DependencyScope> objects;
    /// See `Behaviour::extraDependencies`.
    std::set<std::pair<model::ObjectId, std::string>> extraDependencies;

    /// Adds an object, and whatever it refers to within the scope.
    void add(const model::Document& document, const model::ObjectId& id, DependencyScope scope);

    /// The earliest time at which the edit from `before` to `after` changes any of them.
    Ticks firstChange(const model::Document& before, const model::Document& after) const;

    bool operator==(const IslandInputs&) const = default;
};

} // namespace ember::sim
