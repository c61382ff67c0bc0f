#include "ai/machine.h"

#include <fmt/format.h>

#include <algorithm>

namespace ember {
namespace {

std::string nameOrTag(const Document& document, const ObjectId& id, const std::string& tag,
                      const char* otherwise) {
    if (const Object* object = document.follow(id))
        return object->displayName();
    return tag.empty() ? otherwise : tag;
}

std::string affirm(const Machine::Condition& condition, const Document& document) {
    constexpr std::array signs{"≥", ">", "≤", "<", "=", "≠"};
    const std::string whom = nameOrTag(document, condition.target, condition.tag, "…");
    const Range& seconds = condition.seconds;
    switch (condition.type) {
        using enum Machine::Condition::Type;
    case Timer:
        return seconds.min == seconds.max
                   ? fmt::format("after {:g} s", seconds.min)
                   : fmt::format("after {:g}–{:g} s", seconds.min, seconds.max);
    case Sees:
        return "sees " + whom;
    case Hears:
        return "hears " + nameOrTag(document, condition.target, condition.tag, "anything");
    case Near:
        return fmt::format("{} within {:g} m", whom, condition.distance);
    case InZone:
        return "in " + whom;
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

const Property* driverPropertyOf(const Object& object) {
    const Properties& properties = object.kind().properties;
    const auto found = std::ranges::find(properties, ObjectRole::StateMachine, &Property::role);
    return found == properties.end() ? nullptr : &*found;
}

} // namespace

const Machine* machineIn(const Object& object) {
    return std::any_cast<Machine>(&object.settings);
}

bool canBeDriven(const Object& object) {
    return driverPropertyOf(object) != nullptr;
}

void setDriver(Object& object, const ObjectId& machine) {
    object.setValue(Slot(*driverPropertyOf(object)), machine);
}

const Object* machineObjectOf(const Document& document, const Object& object) {
    if (machineIn(object))
        return &object;
    const Property* driver = driverPropertyOf(object);
    return driver ? document.follow(object.value(Slot(*driver)).as<std::string>()) : nullptr;
}

Wiring::Wiring(const Machine& machine) : machine_(machine) {
    for (int i = 0; i < std::ssize(machine.states); ++i)
        states_.emplace(machine.states[i].name, i);
    states_.erase("");
    for (std::size_t i = 0; i < machine.variables.size(); ++i)
        variables_.emplace(machine.variables[i].name, i);

    std::vector<Statechart::Node> nodes(machine.states.size());
    for (int i = 0; i < std::ssize(nodes); ++i) {
        const int parent = state(machine.states[i].parent).value_or(Statechart::top);
        int above = parent;
        while (above != Statechart::top && above != i)
            above = nodes[above].parent;
        nodes[i] = {above == i ? Statechart::top : parent, machine.states[i].history};
    }
    chart_ = Statechart(std::move(nodes));

    for (std::size_t i = 0; i < machine.transitions.size(); ++i) {
        const Machine::Transition& transition = machine.transitions[i];
        const auto from = transition.from.empty() ? Statechart::top : state(transition.from);
        if (const std::optional<int> to = state(transition.to); from && to)
            links_.push_back({i, *from, *to});
    }
}

std::optional<int> Wiring::state(const std::string& name) const {
    const auto found = states_.find(name);
    return found == states_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> Wiring::variable(const std::string& name) const {
    const auto found = variables_.find(name);
    return found == variables_.end() ? std::nullopt : std::optional(found->second);
}

Machine::Node::Picks Wiring::picksOf(int parent) const {
    using enum Machine::Node::Picks;
    if (parent == Statechart::top)
        return machine_.randomStart ? Random : Initial;
    return machine_.states[parent].picks;
}

int Wiring::initialOf(int parent) const {
    const std::optional<int> named =
        state(parent == Statechart::top ? machine_.initial : machine_.states[parent].initial);
    return named && chart_.parentOf(*named) == parent ? *named : chart_.childrenOf(parent).front();
}

std::vector<bool> Wiring::reachable(const std::vector<std::string>& forced) const {
    std::vector<bool> reached(machine_.states.size());
    std::vector<bool> descended(reached.size() + 1);
    std::vector<int> waiting{Statechart::top};
    for (const std::string& name : forced)
        waiting.push_back(state(name).value_or(Statechart::top));
    const auto follow = [&](int from) {
        for (const Link& link : links_) {
            if (link.from == from)
                waiting.push_back(link.to);
        }
    };

    follow(Statechart::top);
    while (!waiting.empty()) {
        const int entered = waiting.back();
        waiting.pop_back();
        for (int up = entered; up != Statechart::top && !reached[up]; up = chart_.parentOf(up)) {
            reached[up] = true;
            follow(up);
        }
        const std::vector<int>& children = chart_.childrenOf(entered);
        if (descended[entered + 1] || children.empty())
            continue;
        descended[entered + 1] = true;
        if (picksOf(entered) != Machine::Node::Picks::Initial)
            waiting.insert(waiting.end(), children.begin(), children.end());
        else
            waiting.push_back(initialOf(entered));
    }
    return reached;
}

std::string describe(const Machine::Condition& condition, const Document& document) {
    using enum Machine::Condition::Type;
    const std::string words = affirm(condition, document);
    const bool isPlain =
        condition.type == InZone || condition.type == Arrived || condition.type == Done;
    return !condition.negate ? words
                             : (condition.type == Near ? "no "
                                : isPlain              ? "not "
                                                       : "unless ") +
                                   words;
}

std::string describe(const Machine::Action& action, const Document& document) {
    constexpr std::array steerings{"seek ", "flee ", "pursue ", "evade "};
    const std::string whom = nameOrTag(document, action.target, action.tag, "what it noticed");
    switch (action.type) {
        using enum Machine::Action::Type;
    case PlayClip:
        return "play " + action.clip;
    case WalkTo:
        return "walk to " + whom;
    case Patrol:
        return "patrol " + nameOrTag(document, action.path, {}, "");
    case Steer:
        return action.steering == Machine::Action::Steering::Wander
                   ? "wander"
                   : steerings.at(static_cast<int>(action.steering)) + whom;
    case Face:
        return "face " + whom;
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

} // namespace ember
