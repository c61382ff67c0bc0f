#pragma once

#include "ai/machine.h"
#include "ai/targets.h"

#include <set>

namespace ember {

/// What a machine or a script refers to outside itself.
struct Mentions {
    using Key = std::pair<ObjectId, std::string>; ///< An id and a tag; either may be empty.

    std::set<Key> targets;
    std::set<Key> sighted;
    std::set<ObjectId> others; ///< Paths and emitters.
    std::set<std::string> heardEvents;
    std::set<std::string> sentEvents;

    void add(const Machine& machine);

    /// Any string in it may be an id or a tag.
    void addScript(const std::string& code);

    /// For a kind's `watches`: these objects, and all that send an event that it listens for.
    std::vector<ObjectId> objectsIn(const Document& document) const;

private:
    void add(const std::vector<Machine::Condition>& conditions);
    void add(const std::vector<Machine::Action>& actions);
};

/// The bodies that are mentioned, as they are when a step begins.
class Lookout {
public:
    Lookout(const Step& step, const Mentions& mentions);

    /// Null if they were not mentioned.
    const Targets* find(const ObjectId& id, const std::string& tag) const;

    /// It passes over the body at `from` itself.
    std::optional<Target> nearest(const ObjectId& id, const std::string& tag,
                                  const glm::vec3& from) const;

private:
    std::map<Mentions::Key, Targets> targets_;
};

/// Whether a call carries to a place, and is meant for the body there.
bool carriesTo(const Call& call, const glm::dvec3& place, const Target& listener);

} // namespace ember
