#include "ui/states/state_machine_edits.h"

#include "model/object_edits.h"

namespace ember::ui {
namespace {

std::string nameOfState(const ai::StateMachine& machine, int state) {
    return state == agents::Statechart::root ? "" : machine.states[state].name;
}

} // namespace

void storeBoxPositions(model::Object& object, const StateGraphLayout& graphLayout) {
    auto& machine = object.stored<ai::StateMachine>();
    machine.layout.clear();
    for (const StateGraphLayout::Box& box : graphLayout.boxes) {
        if (!box.hasChildren && machine.layout.size() < model::maxListLength)
            machine.layout.push_back({nameOfState(machine, box.state), box.rect.x(), box.rect.y()});
    }
}

void moveState(model::Object& object, int state, QPointF offset) {
    auto& machine = object.stored<ai::StateMachine>();
    const ai::CompiledStateMachine compiled(machine);
    for (ai::StateMachine::NodePosition& placement : machine.layout) {
        const std::optional<int> index = compiled.findState(placement.state);
        if (state == agents::Statechart::root ? placement.state.empty()
                                              : index && compiled.chart().isWithin(*index, state)) {
            placement.x = std::clamp(std::round(placement.x + offset.x()), -model::maxPropertyValue,
                                     model::maxPropertyValue);
            placement.y = std::clamp(std::round(placement.y + offset.y()), -model::maxPropertyValue,
                                     model::maxPropertyValue);
        }
    }
}

int addState(model::Object& object, int parent, QPointF corner) {
    auto& machine = object.stored<ai::StateMachine>();
    const ai::CompiledStateMachine compiled(machine);
    std::string name = "state";
    for (int number = 2; compiled.findState(name); ++number)
        name = "state " + std::to_string(number);
    machine.states.push_back({name, nameOfState(machine, parent)});
    machine.layout.push_back({name, std::round(corner.x()), std::round(corner.y())});
    return static_cast<int>(machine.states.size()) - 1;
}

/// A new transition has a timer condition, so that two of them cannot form an endless loop.
int addTransition(model::Object& object, int from, int to) {
    auto& machine = object.stored<ai::StateMachine>();
    machine.transitions.push_back({nameOfState(machine, from), nameOfState(machine, to), {{}}});
    return static_cast<int>(machine.transitions.size()) - 1;
}

void removeState(model::Object& object, int state) {
    const auto before = object.stored<ai::StateMachine>();
    const ai::CompiledStateMachine compiled(before);
    const auto isRemoved = [&](const std::string& name) {
        const std::optional<int> named = compiled.findState(name);
        return named && compiled.chart().isWithin(*named, state);
    };
    for (std::size_t i = before.transitions.size(); i-- > 0;) {
        if (isRemoved(before.transitions[i].from) || isRemoved(before.transitions[i].to))
            model::removeListEntry(object, *model::PropertyPath::find(object.kind(), "transitions"),
                                   i);
    }
    for (int i = static_cast<int>(before.states.size()); i-- > 0;) {
        if (compiled.chart().isWithin(i, state))
            model::removeListEntry(object, *model::PropertyPath::find(object.kind(), "states"), i);
    }

    auto& machine = object.stored<ai::StateMachine>();
    std::erase_if(machine.layout, [&](const ai::StateMachine::NodePosition& placement) {
        return isRemoved(placement.state);
    });
    if (isRemoved(machine.initial))
        machine.initial.clear();
    for (ai::StateMachine::StateNode& node : machine.states) {
        if (isRemoved(node.initial))
            node.initial.clear();
    }
}

void setInitialState(model::Object& object, int state) {
    auto& machine = object.stored<ai::StateMachine>();
    const int parent = ai::CompiledStateMachine(machine).chart().parentOf(state);
    (parent == agents::Statechart::root ? machine.initial : machine.states[parent].initial) =
        machine.states[state].name;
}

} // namespace ember::ui
