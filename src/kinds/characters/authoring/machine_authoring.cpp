#include "ai/machine.h"
#include "core/text.h"
#include "kinds/characters/authoring/characters_authoring.h"
#include "kinds/characters/character.h"
#include "kinds/characters/characters.h"
#include "kinds/characters/machine_properties.h"

#include <fmt/format.h>

namespace ember {
namespace {

Subjects drivenBy(const Document& document, const Object& machine) {
    Subjects driven;
    for (const ObjectPtr& object : document.objects()) {
        if (&object->kind() == &characterKind() && characterIn(*object).machine == machine.id)
            driven.push_back(object.get());
    }
    return driven;
}

void addStateDoubts(const Document& document, const Object& object, Diagnostics& doubts) {
    const auto& machine = object.stored<Machine>();
    const Wiring wiring(machine);
    std::vector<std::string> forced;
    for (const Object* character : drivenBy(document, object)) {
        for (const Character::Direction& direction : characterIn(*character).directions)
            forced.push_back(direction.type == Character::Direction::Type::Force ? direction.state
                                                                                 : "");
    }

    const std::vector<bool> reachable = wiring.reachable(forced);
    for (int i = 0; i < std::ssize(machine.states); ++i) {
        const Machine::Node& state = machine.states[i];
        const auto doubt = [&](const std::string& cause) {
            doubts.push_back({fmt::format("states.{}", i), cause});
        };
        const std::optional<int> initial = wiring.state(state.initial);
        if (state.name.empty())
            doubt("the state needs a name");
        else if (wiring.state(state.name) != i)
            doubt("another state is also named " + inQuotes(state.name));
        else if (wiring.state(state.parent) && wiring.chart().parentOf(i) == Statechart::top)
            doubt(inQuotes(state.name) + " is inside itself");
        else if (!reachable[i])
            doubt("nothing leads to " + inQuotes(state.name));
        else if (state.picks == Machine::Node::Picks::Initial && initial &&
                 wiring.chart().parentOf(*initial) != i)
            doubt(fmt::format("its initial state, {}, is not directly inside it",
                              inQuotes(state.initial)));
    }
    if (const auto initial = wiring.state(machine.initial);
        initial && !machine.randomStart && wiring.chart().parentOf(*initial) != Statechart::top)
        doubts.push_back({"initial", inQuotes(machine.initial) +
                                         " is inside another state; choose a top-level state"});
}

/// Describes the required field that is empty, if any. Deleting an object clears references to it.
std::optional<std::string> lackIn(const Machine::Condition& condition) {
    using enum Machine::Condition::Type;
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

std::optional<std::string> lackIn(const Machine::Action& action) {
    using enum Machine::Action::Type;
    if (hasLostTarget(action))
        return "a target in place of " + inQuotes(action.lostTarget) + ", which was deleted";
    if (action.type == PlayClip && action.clip.empty())
        return "a clip to play";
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
void addLacks(const std::string& path, const std::string& owner, const std::vector<Entry>& entries,
              Diagnostics& doubts) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (const std::optional<std::string> lack = lackIn(entries[i]))
            doubts.push_back(
                {fmt::format("{}.{}", path, i), fmt::format("{} needs {}", owner, *lack)});
    }
}

void addActionDoubts(const std::string& path, const std::string& owner,
                     const std::vector<Machine::Action>& actions, Diagnostics& doubts) {
    using enum Machine::Action::Type;
    const auto isMovement = [](const Machine::Action& each) {
        return each.type >= WalkTo && each.type <= Stop && each.on.empty();
    };
    if (std::count_if(actions.begin(), actions.end(), isMovement) > 1)
        doubts.push_back(
            {path, owner + " has several movement actions, but only the last takes effect"});
    addLacks(path, owner, actions, doubts);
}

class MachineAuthoring : public Authoring {
public:
    /// Clip and joint names come from the characters that the machine drives, or else from the
    /// built-in figure.
    std::vector<std::string> vocabulary(const Document& document, const Object& object,
                                        Named sort) const override {
        const auto& machine = object.stored<Machine>();
        std::vector<std::string> names;
        if (sort == Named::State) {
            for (const Machine::Node& state : machine.states)
                names.push_back(state.name);
        } else if (sort == Named::Variable) {
            for (const Machine::Variable& variable : machine.variables)
                names.push_back(variable.name);
        } else {
            Object standIn({}, characterKind());
            standIn.stored<Character>().machine = object.id;
            const Subjects driven = drivenBy(document, object);
            for (const Object* character : driven.empty() ? Subjects{&standIn} : driven) {
                for (std::string& name :
                     registry().of(*character).vocabulary(document, *character, sort))
                    names.push_back(std::move(name));
            }
        }
        return names;
    }

    Diagnostics doubts(const Document& document, const Object& object) const override {
        const auto& machine = object.stored<Machine>();
        Diagnostics all;
        addStateDoubts(document, object, all);
        for (std::size_t i = 0; i < machine.states.size(); ++i) {
            const Machine::Node& state = machine.states[i];
            const std::string name = inQuotes(state.name);
            addActionDoubts(fmt::format("states.{}.entry", i), name, state.entry, all);
            addActionDoubts(fmt::format("states.{}.update", i), name, state.update, all);
            addActionDoubts(fmt::format("states.{}.exit", i), name, state.exit, all);
            addLacks(fmt::format("states.{}.until", i), name, state.until, all);
        }
        for (std::size_t i = 0; i < machine.variables.size(); ++i)
            addLacks(fmt::format("variables.{}.mirrors", i), inQuotes(machine.variables[i].name),
                     machine.variables[i].mirrors, all);
        for (std::size_t i = 0; i < machine.transitions.size(); ++i) {
            const Machine::Transition& transition = machine.transitions[i];
            const std::string name =
                fmt::format("the transition from {}",
                            transition.from.empty() ? "any state" : inQuotes(transition.from));
            if (transition.to.empty())
                all.push_back({fmt::format("transitions.{}", i), name + " leads nowhere"});
            addLacks(fmt::format("transitions.{}.conditions", i),
                     fmt::format("{} to {}", name, inQuotes(transition.to)), transition.conditions,
                     all);
        }
        return all;
    }
};

} // namespace

void registerMachineAuthoring(AuthoringRegistry& registry) {
    registry.add<MachineAuthoring>(machineKind());
}

} // namespace ember
