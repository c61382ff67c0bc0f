#include "ai/scene_references.h"

#include <algorithm>

namespace ember::ai {

void SceneReferences::add(const StateMachine& machine) {
    for (const StateMachine::Variable& variable : machine.variables)
        add(variable.sourceConditions);
    for (const StateMachine::StateNode& state : machine.states) {
        add(state.doneConditions);
        for (const auto* actions : {&state.entry, &state.update, &state.exit})
            add(*actions);
    }
    for (const StateMachine::Transition& transition : machine.transitions)
        add(transition.conditions);
}

void SceneReferences::add(const std::vector<StateMachine::Condition>& conditions) {
    using enum StateMachine::Condition::Type;
    for (const StateMachine::Condition& condition : conditions) {
        const Key key(condition.target, condition.tag);
        if (condition.type == Sees)
            sightTargets.insert(key);
        if (condition.type >= Sees && condition.type <= InZone)
            targets.insert(key);
        if (condition.type == Event)
            heardEvents.insert(condition.event);
        if (condition.type == Script)
            addScript(condition.code);
    }
}

void SceneReferences::add(const std::vector<StateMachine::Action>& actions) {
    using enum StateMachine::Action::Type;
    for (const StateMachine::Action& action : actions) {
        targets.emplace(action.target, action.tag);
        otherObjects.insert({action.path, action.emitter});
        heardEvents.insert(action.onEvent);
        if (action.type == Send)
            sentEvents.insert(action.event);
        if (action.type == Script)
            addScript(action.code);
    }
}

void SceneReferences::addScript(const std::string& code) {
    for (const std::string& name : scripting::findStringLiterals(code))
        targets.emplace(name, name);
    for (const std::string& name : scripting::findStringLiterals(code, "sees"))
        sightTargets.emplace(name, name);
    for (const std::string& event : scripting::findStringLiterals(code, "heard"))
        heardEvents.insert(event);
    for (const std::string& event : scripting::findStringLiterals(code, "send"))
        sentEvents.insert(event);
}

std::vector<model::ObjectId>
SceneReferences::referencedObjects(const model::Document& document) const {
    std::set<model::ObjectId> ids = otherObjects;
    for (const auto& [id, tag] : targets) {
        for (const model::Object* object : findTargetObjects(document, id, tag))
            ids.insert(object->id);
    }
    const bool listens = heardEvents.size() > heardEvents.count("");
    for (const model::ObjectPtr& object : document.objects()) {
        const auto* sender = listens ? sim::capabilityOf<sim::EventSender>(*object) : nullptr;
        if (!sender)
            continue;
        for (const std::string& event : sender->sendableEventNames(document, *object)) {
            if (heardEvents.contains(event))
                ids.insert(object->id);
        }
    }
    ids.erase("");
    return {ids.begin(), ids.end()};
}

TargetLookup::TargetLookup(const sim::Step& step, const SceneReferences& references) {
    for (const SceneReferences::Key& key : references.targets)
        targets_.try_emplace(key, step, key.first, key.second);
}

const TargetSet* TargetLookup::find(const model::ObjectId& id, const std::string& tag) const {
    const auto found = targets_.find({id, tag});
    return found == targets_.end() ? nullptr : &found->second;
}

std::optional<Target> TargetLookup::findNearest(const model::ObjectId& id, const std::string& tag,
                                                const glm::vec3& from) const {
    const TargetSet* targets = find(id, tag);
    return targets ? targets->nearestTo(from) : std::nullopt;
}

bool reachesListener(const sim::Stimulus& stimulus, const glm::dvec3& position,
                     const Target& listener) {
    return stimulus.recipient != 0 ? stimulus.recipient == listener.identity()
                                   : glm::distance(stimulus.position, position) <= stimulus.range;
}

TargetObjects SceneReferences::sightTargetObjects(const model::Document& document) const {
    TargetObjects all;
    for (const auto& [id, tag] : sightTargets) {
        const TargetObjects matches = findTargetObjects(document, id, tag);
        all.insert(all.end(), matches.begin(), matches.end());
    }
    return all;
}

} // namespace ember::ai
