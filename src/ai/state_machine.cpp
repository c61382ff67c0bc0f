#include "ai/state_machine.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember::ai {
namespace {

std::string nameOrTag(const model::Document& document, const model::ObjectId& id,
                      const std::string& tag, const char* otherwise) {
    if (const model::Object* object = document.findReferenced(id))
        return object->displayName();
    return tag.empty() ? otherwise : tag;
}

std::string describeUnnegated(const StateMachine::Condition& condition,
                              const model::Document& document) {
    constexpr std::array signs{"≥", ">", "≤", "<", "=", "≠"};
    const std::string targetName = nameOrTag(document, condition.target, condition.tag, "…");
    const model::Range& seconds = condition.seconds;
    switch (condition.type) {
        using enum StateMachine::Condition::Type;
    case Timer:
        return seconds.min == seconds.max
                   ? fmt::format("after {:g} s", seconds.min)
                   : fmt::format("after {:g}–{:g} s", seconds.min, seconds.max);
    case Sees:
        return "sees " + targetName;
    case Hears:
        return "hears " + nameOrTag(document, condition.target, condition.tag, "anything");
    case Near:
        return fmt::format("{} within {:g} m", targetName, condition.distance);
    case InZone:
        return "in " + targetName;
    case Event:
        return "on " + condition.event;
    case Variable:
        return fmt::format("{} {} {:g}", condition.variable,
                           signs.at(static_cast<int>(condition.comparison)), condition.value);
    case Arrived:
        return "arrived";
    case ClipEnded:
        return "clip ended";
    case Done:
        return "done";
    case Chance:
        return fmt::format("by chance, {:g}/s", condition.rate);
    case Script:
        break;
    }
    return "script";
}

const model::Property* stateMachinePropertyOf(const model::Object& object) {
    const model::Properties& properties = object.kind().properties;
    const auto found =
        std::ranges::find(properties, model::ObjectRole::StateMachine, &model::Property::role);
    return found == properties.end() ? nullptr : &*found;
}

} // namespace

std::vector<const StateMachine::Action*> StateMachine::allActions() const {
    std::vector<const Action*> all;
    for (const StateNode& state : states) {
        for (const auto* actions : {&state.entry, &state.update, &state.exit}) {
            for (const Action& action : *actions)
                all.push_back(&action);
        }
    }
    return all;
}

const StateMachine* stateMachineOf(const model::Object& object) {
    return std::any_cast<StateMachine>(&object.settings);
}

bool acceptsStateMachine(const model::Object& object) {
    return stateMachinePropertyOf(object) != nullptr;
}

void assignStateMachine(model::Object& object, const model::ObjectId& machine) {
    object.setValue(model::PropertyPath(*stateMachinePropertyOf(object)), machine);
}

const model::Object* stateMachineObjectOf(const model::Document& document,
                                          const model::Object& object) {
    if (stateMachineOf(object))
        return &object;
    const model::Property* driver = stateMachinePropertyOf(object);
    return driver ? document.findReferenced(
                        object.value(model::PropertyPath(*driver)).as<std::string>())
                  : nullptr;
}

std::vector<const model::Object*> objectsDrivenBy(const model::Document& document,
                                                  const model::Object& machine) {
    std::vector<const model::Object*> driven;
    for (const model::ObjectPtr& object : document.objects()) {
        if (object->id != machine.id &&
            stateMachineObjectOf(document, *object) == document.find(machine.id))
            driven.push_back(object.get());
    }
    return driven;
}

CompiledStateMachine::CompiledStateMachine(const StateMachine& machine) : machine_(machine) {
    for (int i = 0; i < std::ssize(machine.states); ++i)
        states_.emplace(machine.states[i].name, i);
    states_.erase("");
    for (std::size_t i = 0; i < machine.variables.size(); ++i)
        variables_.emplace(machine.variables[i].name, i);

    std::vector<agents::Statechart::Node> nodes(machine.states.size());
    for (int i = 0; i < std::ssize(nodes); ++i) {
        const int parent = findState(machine.states[i].parent).value_or(agents::Statechart::root);
        int ancestor = parent;
        while (ancestor != agents::Statechart::root && ancestor != i)
            ancestor = nodes[ancestor].parent;
        nodes[i] = {ancestor == i ? agents::Statechart::root : parent, machine.states[i].history};
    }
    chart_ = agents::Statechart(std::move(nodes));

    for (std::size_t i = 0; i < machine.transitions.size(); ++i) {
        const StateMachine::Transition& transition = machine.transitions[i];
        const auto from =
            transition.from.empty() ? agents::Statechart::root : findState(transition.from);
        if (const std::optional<int> to = findState(transition.to); from && to)
            links_.push_back({i, *from, *to});
    }
}

std::optional<int> CompiledStateMachine::findState(const std::string& name) const {
    const auto found = states_.find(name);
    return found == states_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> CompiledStateMachine::findVariable(const std::string& name) const {
    const auto found = variables_.find(name);
    return found == variables_.end() ? std::nullopt : std::optional(found->second);
}

StateMachine::StateNode::Selection CompiledStateMachine::selectionOf(int parent) const {
    using enum StateMachine::StateNode::Selection;
    if (parent == agents::Statechart::root)
        return machine_.randomStart ? Random : Initial;
    return machine_.states[parent].selection;
}

int CompiledStateMachine::initialChildOf(int parent) const {
    const std::optional<int> named = findState(
        parent == agents::Statechart::root ? machine_.initial : machine_.states[parent].initial);
    return named && chart_.parentOf(*named) == parent ? *named : chart_.childrenOf(parent).front();
}

std::vector<bool>
CompiledStateMachine::findReachableStates(const std::vector<std::string>& forced) const {
    std::vector<bool> reached(machine_.states.size());
    std::vector<bool> descended(reached.size() + 1);
    std::vector<int> pending{agents::Statechart::root};
    for (const std::string& name : forced)
        pending.push_back(findState(name).value_or(agents::Statechart::root));
    const auto follow = [&](int from) {
        for (const Link& link : links_) {
            if (link.from == from)
                pending.push_back(link.to);
        }
    };

    follow(agents::Statechart::root);
    while (!pending.empty()) {
        const int entered = pending.back();
        pending.pop_back();
        for (int up = entered; up != agents::Statechart::root && !reached[up];
             up = chart_.parentOf(up)) {
            reached[up] = true;
            follow(up);
        }
        const std::vector<int>& children = chart_.childrenOf(entered);
        if (descended[entered + 1] || children.empty())
            continue;
        descended[entered + 1] = true;
        if (selectionOf(entered) != StateMachine::StateNode::Selection::Initial)
            pending.insert(pending.end(), children.begin(), children.end());
        else
            pending.push_back(initialChildOf(entered));
    }
    return reached;
}

std::string describe(const StateMachine::Condition& condition, const model::Document& document) {
    using enum StateMachine::Condition::Type;
    const std::string words = describeUnnegated(condition, document);
    const bool isPlain =
        condition.type == InZone || condition.type == Arrived || condition.type == Done;
    return !condition.negate ? words
                             : (condition.type == Near ? "no "
                                : isPlain              ? "not "
                                                       : "unless ") +
                                   words;
}

std::string describe(const StateMachine::Action& action, const model::Document& document) {
    constexpr std::array steerings{"seek ", "flee ", "pursue ", "evade "};
    const std::string targetName =
        nameOrTag(document, action.target, action.tag, "what it noticed");
    switch (action.type) {
        using enum StateMachine::Action::Type;
    case PlayClip:
        return "play " + action.clip;
    case WalkTo:
        return "walk to " + targetName;
    case Patrol:
        return "patrol " + nameOrTag(document, action.path, {}, "");
    case Steer:
        return action.steering == StateMachine::Action::Steering::Wander
                   ? "wander"
                   : steerings.at(static_cast<int>(action.steering)) + targetName;
    case Flock:
        return "flock";
    case Land:
        return "land on " + targetName;
    case TakeOff:
        return "take off";
    case Face:
        return "face " + targetName;
    case Stop:
        return "stop";
    case Fire:
        return "fire " + nameOrTag(document, action.emitter, {}, "");
    case Send:
        return "send " + action.event;
    case Set:
        return fmt::format("{} = {:g}", action.variable, action.value);
    case Add:
        return fmt::format("{} {:+g}", action.variable, action.value);
    case Script:
        break;
    }
    return "script";
}

} // namespace ember::ai
