#include "kinds/characters/lookout.h"

#include <algorithm>

namespace ember {

void Mentions::add(const Machine& machine) {
    for (const Machine::Variable& variable : machine.variables)
        add(variable.mirrors);
    for (const Machine::Node& state : machine.states) {
        add(state.until);
        for (const auto* actions : {&state.entry, &state.update, &state.exit})
            add(*actions);
    }
    for (const Machine::Transition& transition : machine.transitions)
        add(transition.conditions);
}

void Mentions::add(const std::vector<Machine::Condition>& conditions) {
    using enum Machine::Condition::Type;
    for (const Machine::Condition& condition : conditions) {
        const Key key(condition.target, condition.tag);
        if (condition.type == Sees)
            sighted.insert(key);
        if (condition.type >= Sees && condition.type <= InZone)
            targets.insert(key);
        if (condition.type == Event)
            heardEvents.insert(condition.event);
        if (condition.type == Script)
            addScript(condition.code);
    }
}

void Mentions::add(const std::vector<Machine::Action>& actions) {
    using enum Machine::Action::Type;
    for (const Machine::Action& action : actions) {
        targets.emplace(action.target, action.tag);
        others.insert({action.path, action.emitter});
        heardEvents.insert(action.on);
        if (action.type == Send)
            sentEvents.insert(action.event);
        if (action.type == Script)
            addScript(action.code);
    }
}

void Mentions::addScript(const std::string& code) {
    for (const std::string& name : literalsIn(code))
        targets.emplace(name, name);
    for (const std::string& name : literalsIn(code, "sees"))
        sighted.emplace(name, name);
    for (const std::string& event : literalsIn(code, "heard"))
        heardEvents.insert(event);
    for (const std::string& event : literalsIn(code, "send"))
        sentEvents.insert(event);
}

std::vector<ObjectId> Mentions::objectsIn(const Document& document) const {
    std::set<ObjectId> ids = others;
    for (const auto& [id, tag] : targets) {
        for (const Object* object : objectsMeant(document, id, tag))
            ids.insert(object->id);
    }
    const bool listens = heardEvents.size() > heardEvents.count("");
    for (const ObjectPtr& object : document.objects()) {
        const auto* sender = listens ? capabilityOf<PoseSimulator>(*object) : nullptr;
        if (!sender)
            continue;
        for (const std::string& event : sender->sentEvents(document, *object)) {
            if (heardEvents.contains(event))
                ids.insert(object->id);
        }
    }
    ids.erase("");
    return {ids.begin(), ids.end()};
}

Lookout::Lookout(const Step& step, const Mentions& mentions) {
    for (const Mentions::Key& key : mentions.targets)
        targets_.try_emplace(key, step, key.first, key.second);
}

const Targets* Lookout::find(const ObjectId& id, const std::string& tag) const {
    const auto found = targets_.find({id, tag});
    return found == targets_.end() ? nullptr : &found->second;
}

std::optional<Target> Lookout::nearest(const ObjectId& id, const std::string& tag,
                                       const glm::vec3& from) const {
    const Targets* targets = find(id, tag);
    return targets ? targets->nearestTo(from) : std::nullopt;
}

bool carriesTo(const Call& call, const glm::dvec3& place, const Target& listener) {
    return call.only != 0 ? call.only == listener.identity()
                          : glm::distance(call.position, place) <= call.reach;
}

} // namespace ember
