#include "ai/state_machine.h"
#include "core/text.h"
#include "kinds/characters/authoring/characters_authoring.h"
#include "kinds/characters/character.h"
#include "kinds/characters/characters.h"
#include "kinds/characters/machine_properties.h"

#include <fmt/format.h>

namespace ember::characters {
namespace {

ai::TargetObjects charactersDrivenBy(const model::Document& document,
                                     const model::Object& machine) {
    ai::TargetObjects driven;
    for (const model::ObjectPtr& object : document.objects()) {
        if (&object->kind() == &characterKind() &&
            characterSettingsOf(*object).machine == machine.id)
            driven.push_back(object.get());
    }
    return driven;
}

void addStateDiagnostics(const model::Document& document, const model::Object& object,
                         model::Diagnostics& diagnostics) {
    const auto& machine = object.stored<ai::StateMachine>();
    const ai::CompiledStateMachine compiled(machine);
    std::vector<std::string> forced;
    for (const model::Object* character : charactersDrivenBy(document, object)) {
        for (const Character::BehaviourOverride& entry : characterSettingsOf(*character).overrides)
            forced.push_back(
                entry.type == Character::BehaviourOverride::Type::ForceState ? entry.state : "");
    }

    const std::vector<bool> reachable = compiled.findReachableStates(forced);
    for (int i = 0; i < std::ssize(machine.states); ++i) {
        const ai::StateMachine::StateNode& state = machine.states[i];
        const auto report = [&](const std::string& message) {
            diagnostics.push_back({fmt::format("states.{}", i), message});
        };
        const std::optional<int> initial = compiled.findState(state.initial);
        if (state.name.empty())
            report("needs a name");
        else if (compiled.findState(state.name) != i)
            report("another state has the same name");
        else if (compiled.findState(state.parent) &&
                 compiled.chart().parentOf(i) == agents::Statechart::root)
            report("is inside itself");
        else if (!reachable[i])
            report("nothing leads to it");
        else if (state.selection == ai::StateMachine::StateNode::Selection::Initial && initial &&
                 compiled.chart().parentOf(*initial) != i)
            report(fmt::format("its initial state, {}, is not directly inside it",
                               inQuotes(state.initial)));
    }
    if (const auto initial = compiled.findState(machine.initial);
        initial && !machine.randomStart &&
        compiled.chart().parentOf(*initial) != agents::Statechart::root)
        diagnostics.push_back(
            {"initial",
             inQuotes(machine.initial) + " is inside another state; choose a top-level state"});
}

/// Describes the required field that is empty, if any. Deleting an object clears references to it.
std::optional<std::string> missingFieldOf(const ai::StateMachine::Condition& condition) {
    using enum ai::StateMachine::Condition::Type;
    const bool needsTarget =
        condition.type == Sees || condition.type == Near || condition.type == InZone;
    if (needsTarget && condition.target.empty() && condition.tag.empty())
        return "a target or a tag for its condition";
    if (condition.type == Event && condition.event.empty())
        return "an event to wait for";
    if (condition.type == Variable && condition.variable.empty())
        return "a variable to compare";
    return std::nullopt;
}

std::optional<std::string> missingFieldOf(const ai::StateMachine::Action& action) {
    using enum ai::StateMachine::Action::Type;
    if (hasLostTarget(action))
        return "a target in place of " + inQuotes(action.deletedTargetName) + ", which was deleted";
    if (action.type == PlayClip && action.clip.empty())
        return "a clip to play";
    if (action.type == Land && action.target.empty() && action.tag.empty())
        return "a target or a tag to land on";
    if (action.type == Patrol && action.path.empty())
        return "a path to patrol";
    if (action.type == Fire && action.emitter.empty())
        return "an emitter to fire";
    if (action.type == Send && action.event.empty())
        return "an event to send";
    if ((action.type == Set || action.type == Add) && action.variable.empty())
        return "a variable to change";
    return std::nullopt;
}

template <class Entry>
void addMissingFieldDiagnostics(const std::string& path, const std::vector<Entry>& entries,
                                model::Diagnostics& diagnostics) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (const std::optional<std::string> missing = missingFieldOf(entries[i]))
            diagnostics.push_back({fmt::format("{}.{}", path, i), "needs " + *missing});
    }
}

void addActionDiagnostics(const std::string& path,
                          const std::vector<ai::StateMachine::Action>& actions,
                          model::Diagnostics& diagnostics) {
    const auto isMovement = [](const ai::StateMachine::Action& each) {
        return each.isMovement() && each.onEvent.empty();
    };
    if (std::count_if(actions.begin(), actions.end(), isMovement) > 1)
        diagnostics.push_back(
            {path, "has several movement actions, but only the last takes effect"});
    addMissingFieldDiagnostics(path, actions, diagnostics);
}

class MachineAuthoring : public authoring::Authoring {
public:
    /// Clip and joint names come from the objects that the machine drives, or else from the
    /// built-in figure.
    std::vector<std::string> declaredNames(const model::Document& document,
                                           const model::Object& object,
                                           model::NameCategory category) const override {
        const auto& machine = object.stored<ai::StateMachine>();
        std::vector<std::string> names;
        if (category == model::NameCategory::State) {
            for (const ai::StateMachine::StateNode& state : machine.states)
                names.push_back(state.name);
        } else if (category == model::NameCategory::Variable) {
            for (const ai::StateMachine::Variable& variable : machine.variables)
                names.push_back(variable.name);
        } else {
            model::Object placeholder({}, characterKind());
            placeholder.stored<Character>().machine = object.id;
            const ai::TargetObjects driven = ai::objectsDrivenBy(document, object);
            for (const model::Object* character :
                 driven.empty() ? ai::TargetObjects{&placeholder} : driven) {
                for (std::string& name :
                     registry().of(*character).declaredNames(document, *character, category))
                    names.push_back(std::move(name));
            }
        }
        return names;
    }

    model::Diagnostics diagnostics(const model::Document& document,
                                   const model::Object& object) const override {
        const auto& machine = object.stored<ai::StateMachine>();
        model::Diagnostics all;
        addStateDiagnostics(document, object, all);
        for (std::size_t i = 0; i < machine.states.size(); ++i) {
            const ai::StateMachine::StateNode& state = machine.states[i];
            addActionDiagnostics(fmt::format("states.{}.entry", i), state.entry, all);
            addActionDiagnostics(fmt::format("states.{}.update", i), state.update, all);
            addActionDiagnostics(fmt::format("states.{}.exit", i), state.exit, all);
            addMissingFieldDiagnostics(fmt::format("states.{}.until", i), state.doneConditions,
                                       all);
        }
        for (std::size_t i = 0; i < machine.variables.size(); ++i)
            addMissingFieldDiagnostics(fmt::format("variables.{}.mirrors", i),

                                       machine.variables[i].sourceConditions, all);
        for (std::size_t i = 0; i < machine.transitions.size(); ++i) {
            const ai::StateMachine::Transition& transition = machine.transitions[i];
            if (transition.to.empty())
                all.push_back({fmt::format("transitions.{}", i), "leads nowhere"});
            addMissingFieldDiagnostics(fmt::format("transitions.{}.conditions", i),

                                       transition.conditions, all);
        }
        return all;
    }
};

} // namespace

void registerMachineAuthoring(authoring::AuthoringRegistry& registry) {
    registry.add<MachineAuthoring>(machineKind());
}

} // namespace ember::characters
