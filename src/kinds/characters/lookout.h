#pragma once

#include "ai/machine.h"
#include "ai/targets.h"

#include <set>

namespace ember {

/// The objects and events that a state machine or a script refers to.
struct Mentions {
    using Key = std::pair<ObjectId, std::string>; ///< An id and a tag; either may be empty.

    std::set<Key> targets;
    std::set<Key> sighted;
    std::set<ObjectId> others; ///< Paths and emitters.
    std::set<std::string> heardEvents;
    std::set<std::string> sentEvents;

    void add(const Machine& machine);

    /// Treats every string literal in the code as a possible id or tag.
    void addScript(const std::string& code);

    /// For `Behaviour::watchedObjects`: the referenced objects, and every object that sends one of
    /// `heardEvents`.
    std::vector<ObjectId> objectsIn(const Document& document) const;

private:
    void add(const std::vector<Machine::Condition>& conditions);
    void add(const std::vector<Machine::Action>& actions);
};

/// Finds the referenced targets by id or tag, as they were at the start of a step.
class Lookout {
public:
    Lookout(const Step& step, const Mentions& mentions);

    /// Null if this id and tag are not among the references.
    const Targets* find(const ObjectId& id, const std::string& tag) const;

    /// Skips a target that is exactly at `from`, which is taken to be the caller.
    std::optional<Target> nearest(const ObjectId& id, const std::string& tag,
                                  const glm::vec3& from) const;

private:
    std::map<Mentions::Key, Targets> targets_;
};

/// Whether a stimulus is addressed to `listener` or, if it is a broadcast, is in range of
/// `position`.
bool carriesTo(const Call& call, const glm::dvec3& place, const Target& listener);

} // namespace ember
