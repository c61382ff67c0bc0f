#include "ui/states/machine_edits.h"

#include "model/object_edits.h"

namespace ember {
namespace {

std::string nameOfState(const Machine& machine, int state) {
    return state == Statechart::top ? "" : machine.states[state].name;
}

} // namespace

void pinBoxes(Object& object, const StateDiagram& diagram) {
    auto& machine = object.stored<Machine>();
    machine.layout.clear();
    for (const StateDiagram::Box& box : diagram.boxes) {
        if (!box.hasChildren && machine.layout.size() < longestList)
            machine.layout.push_back({nameOfState(machine, box.state), box.rect.x(), box.rect.y()});
    }
}

void moveState(Object& object, int state, QPointF shift) {
    auto& machine = object.stored<Machine>();
    const Wiring wiring(machine);
    for (Machine::Spot& spot : machine.layout) {
        const std::optional<int> own = wiring.state(spot.state);
        if (state == Statechart::top ? spot.state.empty()
                                     : own && wiring.chart().isWithin(*own, state)) {
            spot.x = std::clamp(std::round(spot.x + shift.x()), -largestNumber, largestNumber);
            spot.y = std::clamp(std::round(spot.y + shift.y()), -largestNumber, largestNumber);
        }
    }
}

std::optional<int> addState(Object& object, int parent, QPointF corner) {
    auto& machine = object.stored<Machine>();
    if (std::max(machine.states.size(), machine.layout.size()) >= longestList)
        return std::nullopt;
    const Wiring wiring(machine);
    std::string name = "state";
    for (int number = 2; wiring.state(name); ++number)
        name = "state " + std::to_string(number);
    machine.states.push_back({name, nameOfState(machine, parent)});
    machine.layout.push_back({name, std::round(corner.x()), std::round(corner.y())});
    return std::ssize(machine.states) - 1;
}

/// A new transition has a timer condition, so that two of them cannot form an endless loop.
std::optional<int> addTransition(Object& object, int from, int to) {
    auto& machine = object.stored<Machine>();
    if (machine.transitions.size() >= longestList)
        return std::nullopt;
    machine.transitions.push_back({nameOfState(machine, from), nameOfState(machine, to), {{}}});
    return std::ssize(machine.transitions) - 1;
}

void removeState(Object& object, int state) {
    const auto before = object.stored<Machine>();
    const Wiring wiring(before);
    const auto isDoomed = [&](const std::string& name) {
        const std::optional<int> named = wiring.state(name);
        return named && wiring.chart().isWithin(*named, state);
    };
    for (std::size_t i = before.transitions.size(); i-- > 0;) {
        if (isDoomed(before.transitions[i].from) || isDoomed(before.transitions[i].to))
            removeListEntry(object, *Slot::find(object.kind(), "transitions"), i);
    }
    for (int i = static_cast<int>(before.states.size()); i-- > 0;) {
        if (wiring.chart().isWithin(i, state))
            removeListEntry(object, *Slot::find(object.kind(), "states"), i);
    }

    auto& machine = object.stored<Machine>();
    std::erase_if(machine.layout, [&](const Machine::Spot& spot) { return isDoomed(spot.state); });
    if (isDoomed(machine.initial))
        machine.initial.clear();
    for (Machine::Node& node : machine.states) {
        if (isDoomed(node.initial))
            node.initial.clear();
    }
}

void makeInitial(Object& object, int state) {
    auto& machine = object.stored<Machine>();
    const int parent = Wiring(machine).chart().parentOf(state);
    (parent == Statechart::top ? machine.initial : machine.states[parent].initial) =
        machine.states[state].name;
}

} // namespace ember
