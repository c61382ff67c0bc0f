#pragma once

#include "ai/state_machine.h"
#include "ai/targets.h"

#include <set>

namespace ember::ai {

/// The objects and events that a state machine or a script refers to.
struct SceneReferences {
    using Key = std::pair<model::ObjectId, std::string>; ///< An id and a tag; either may be empty.

    std::set<Key> targets;
    std::set<Key> sightTargets;
    std::set<model::ObjectId> otherObjects; ///< Paths and emitters.
    std::set<std::string> heardEvents;
    std::set<std::string> sentEvents;

    void add(const StateMachine& machine);

    /// Treats every string literal in the code as a possible id or tag.
    void addScript(const std::string& code);

    /// For `Behaviour::watchedObjects`: the referenced objects, and every object that sends one of
    /// `heardEvents`.
    std::vector<model::ObjectId> referencedObjects(const model::Document& document) const;

    TargetObjects sightTargetObjects(const model::Document& document) const;

private:
    void add(const std::vector<StateMachine::Condition>& conditions);
    void add(const std::vector<StateMachine::Action>& actions);
};

/// Finds the referenced targets by id or tag, as they were at the start of a step.
class TargetLookup {
public:
    TargetLookup(const sim::Step& step, const SceneReferences& references);

    /// Null if this id and tag are not among the references.
    const TargetSet* find(const model::ObjectId& id, const std::string& tag) const;

    /// Skips a target that is exactly at `from`, which is taken to be the caller.
    std::optional<Target> findNearest(const model::ObjectId& id, const std::string& tag,
                                      const glm::vec3& from) const;

private:
    std::map<SceneReferences::Key, TargetSet> targets_;
};

/// Whether a stimulus is addressed to `listener` or, if it is a broadcast, is in range of
/// `position`.
bool reachesListener(const sim::Stimulus& stimulus, const glm::dvec3& position,
                     const Target& listener);

} // namespace ember::ai
