#include "kinds/characters/machine_properties.h"

#include "ai/machine.h"
#include "model/property_table.h"

namespace ember {
namespace {

using namespace table;

const std::vector<std::string>& comparisonNames() {
    static const std::vector<std::string> names{"at_least", "above", "at_most",
                                                "below",    "equal", "unequal"};
    return names;
}

template <Machine::Condition::Type... Types>
bool asks(const Machine::Condition& condition) {
    return ((condition.type == Types) || ...);
}

Lines<Machine::Condition> conditionLines() {
    using Own = Machine::Condition;
    using enum Own::Type;
    return {
        choice("type", &Own::type,
               {"timer", "sees", "hears", "near", "in_zone", "event", "variable", "arrived",
                "clip_ended", "done", "chance", "script"})
            .help("What it asks."),
        flag("not", &Own::negate).help("Whether it holds when the answer is no."),
        reference("target", &Own::target)
            .when(asks<Sees, Hears, Near, InZone>)
            .help("The object that it is about."),
        nameOf(Named::Tag, "tag", &Own::tag)
            .when(asks<Sees, Hears, Near, InZone>)
            .help("Or anything with this tag."),
        number("distance", &Own::distance)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(asks<Near>)
            .help("How near."),
        nameOf(Named::Event, "event", &Own::event)
            .when(asks<Event>)
            .help("Sent by anyone in reach, or by one of its own clips."),
        nameOf(Named::Variable, "variable", &Own::variable)
            .when(asks<Variable>)
            .help("Which to compare."),
        choice("is", &Own::comparison, comparisonNames()).when(asks<Variable>).help("How."),
        number("value", &Own::value).keyable().when(asks<Variable>).help("With what."),
        range("seconds", &Own::seconds)
            .unit("s")
            .within(0, longestSeconds)
            .isTime()
            .when(asks<Timer>)
            .help("Since the state was entered. It is drawn afresh at each entry."),
        number("rate", &Own::rate)
            .unit("/s")
            .atLeast(0)
            .keyable()
            .when(asks<Chance>)
            .help("How often it comes true, on average."),
        code("code", &Own::code).when(asks<Script>).help("Lua that gives true or false."),
    };
}

template <Machine::Action::Type... Types>
bool does(const Machine::Action& action) {
    return ((action.type == Types) || ...);
}

bool keepsDistance(const Machine::Action& action) {
    using enum Machine::Action::Type;
    return action.type == WalkTo ||
           (action.type == Steer && action.steering == Machine::Action::Steering::Wander);
}

Lines<Machine::Action> actionLines(bool isUpdate) {
    using Own = Machine::Action;
    using enum Own::Type;
    Lines<Own> lines{
        choice("type", &Own::type,
               {"play_clip", "walk_to", "patrol", "steer", "face", "stop", "fire", "send", "set",
                "add", "script"})
            .help("What it does. Clips and movements last until the state is left."),
        nameOf(Named::Clip, "clip", &Own::clip)
            .when(does<PlayClip>)
            .help("One of the character's."),
        flag("loop", &Own::loop)
            .when(does<PlayClip>)
            .help("Whether it starts again at its end, or holds there."),
        number("speed", &Own::speed)
            .within(0, 100)
            .when(does<PlayClip>)
            .help("2 plays it twice as fast."),
        number("fade", &Own::fade)
            .unit("s")
            .within(0, 60)
            .when(does<PlayClip>)
            .help("How long it takes to blend in, and out."),
        nameOf(Named::Joint, "mask", &Own::mask)
            .blank("Whole body")
            .when(does<PlayClip>)
            .help("If set, it moves only this joint and those under it."),
        choice("steering", &Own::steering, {"seek", "flee", "pursue", "evade", "wander"})
            .when(does<Steer>)
            .help("How it moves."),
        nameOf(Named::Event, "event", &Own::event)
            .when(does<Send>)
            .help("Any name. Others get it in the next step."),
        reference("target", &Own::target)
            .leavesNameIn("lost_target")
            .when(does<WalkTo, Steer, Face, Send>)
            .help("With no target or tag, it goes by what it last saw or heard, and sends to "
                  "everyone."),
        nameOf(Named::Tag, "tag", &Own::tag)
            .when(does<WalkTo, Steer, Face, Send>)
            .help("Or the nearest with this tag."),
        text("lost_target", &Own::lostTarget)
            .when(hasLostTarget)
            .help("What its target was called, if that was deleted. Clear it to do without one."),
        reference("path", &Own::path, ObjectRole::Path)
            .when(does<Patrol>)
            .help("It goes round a closed one, and up and down an open one."),
        number("pace", &Own::pace)
            .unit("m/s")
            .atLeast(0)
            .when(does<WalkTo, Patrol, Steer>)
            .help("How fast."),
        number("distance", &Own::distance)
            .unit("m")
            .atLeast(0)
            .when(keepsDistance)
            .help("How near it must get; or how far it may wander from its target, or else from "
                  "its start."),
        reference("emitter", &Own::emitter, ObjectRole::Emitter)
            .when(does<Fire>)
            .help("Which to fire."),
        nameOf(Named::Joint, "joint", &Own::joint)
            .when(does<Fire>)
            .help("Where; empty for the feet."),
        integer("count", &Own::count)
            .within(1, 100'000)
            .when(does<Fire>)
            .help("How many particles."),
        number("reach", &Own::reach)
            .unit("m")
            .atLeast(0)
            .when(does<Send>)
            .help("How far the event carries."),
        nameOf(Named::Variable, "variable", &Own::variable)
            .when(does<Set, Add>)
            .help("Which to change."),
        number("value", &Own::value)
            .when(does<Set, Add>)
            .help("An update that waits for no event adds this much a second."),
        code("code", &Own::code).when(does<Script>).help("Lua."),
    };
    if (isUpdate)
        lines.push_back(nameOf(Named::Event, "on", &Own::on)
                            .label("On event")
                            .help("If set, it is done only when this arrives."));
    return lines;
}

Lines<Machine::Claim> claimLines() {
    using Own = Machine::Claim;
    return {nameOf(Named::Variable, "variable", &Own::variable).help("Which to compare."),
            choice("is", &Own::comparison, comparisonNames()).help("How."),
            number("value", &Own::value).help("With what.")};
}

bool changesByItself(const Machine::Variable& variable) {
    return variable.mirrors.empty();
}

Lines<Machine::Variable> variableLines() {
    using Own = Machine::Variable;
    return {
        nameOf(Named::Variable, "name", &Own::name).declares().titles().help("What it is called."),
        range("start", &Own::start)
            .when(changesByItself)
            .help("Each agent draws its own, which gives it a personality."),
        number("drift", &Own::drift)
            .unit("/s")
            .dragStep(0.002)
            .keyable()
            .when(changesByItself)
            .help("How fast it changes by itself, as hunger does."),
        number("least", &Own::least).help("It goes no lower."),
        number("most", &Own::most).help("It goes no higher."),
        list("mirrors", &Own::mirrors, "condition", conditionLines())
            .help("If there are any, it is 1 while all hold, and otherwise 0."),
    };
}

template <Machine::Node::Picks Wanted>
bool picksBy(const Machine::Node& node) {
    return node.picks == Wanted;
}

bool isNested(const Machine::Node& node) {
    return !node.parent.empty();
}

Lines<Machine::Node> stateLines() {
    using Own = Machine::Node;
    using Appeal = Machine::Appeal;
    using Effect = Machine::Effect;
    return {
        nameOf(Named::State, "name", &Own::name).declares().titles().help("What it is called."),
        nameOf(Named::State, "parent", &Own::parent)
            .blank("Nothing")
            .label("Inside")
            .help("The state that it is part of, if any."),
        list("entry", &Own::entry, "action", actionLines(false))
            .label("On entry")
            .help("Done once, as it begins."),
        list("update", &Own::update, "action", actionLines(true))
            .label("On update")
            .help("Done at every step."),
        list("exit", &Own::exit, "action", actionLines(false))
            .label("On exit")
            .help("Done once, as it ends."),
        flag("final", &Own::isFinal)
            .help("No transition leaves it, and others no longer notice whoever is in it."),
        choice("picks", &Own::picks, {"initial", "random", "fuzzy", "plan"})
            .help("How it chooses among the states inside it. A fuzzy choice or a plan is made "
                  "again whenever one is done."),
        nameOf(Named::State, "initial", &Own::initial)
            .blank("The first")
            .when(picksBy<Own::Picks::Initial>)
            .help("The state inside it to begin in; empty for the first."),
        choice("history", &Own::history, {"none", "shallow", "deep"})
            .help(
                "Whether it resumes the state inside it that was left, or also those inside that."),
        list("goal", &Own::goal, "claim", claimLines())
            .when(picksBy<Own::Picks::Plan>)
            .help("What its plans must bring about."),
        number("weight", &Own::weight)
            .atLeast(0)
            .keyable()
            .help("Its odds in a random or a fuzzy choice."),
        list("until", &Own::until, "condition", conditionLines())
            .label("Done when")
            .help("With none, it is done after a second."),
        list(
            "appeals", &Own::appeals, "appeal",
            Lines<Appeal>{
                nameOf(Named::Variable, "variable", &Appeal::variable).help("A mood or a trait."),
                number("none", &Appeal::none).help("The value at which the state has no appeal."),
                number("full", &Appeal::full).help("The value at which it has all of its weight.")})
            .when(isNested)
            .help("In a fuzzy choice, the weakest of these scales its weight."),
        list("needs", &Own::needs, "claim", claimLines())
            .when(isNested)
            .help("What must hold before a plan can use it."),
        list("effects", &Own::effects, "effect",
             Lines<Effect>{
                 nameOf(Named::Variable, "variable", &Effect::variable).help("Which it changes."),
                 number("value", &Effect::value).help("What it becomes."),
                 flag("adds", &Effect::adds).help("Whether the value is added instead.")})
            .when(isNested)
            .help("What changes once it has been chosen and is done."),
        number("cost", &Own::cost)
            .atLeast(0.001)
            .when(isNested)
            .help("The plan with the least cost in all is taken."),
    };
}

Lines<Machine::Transition> transitionLines() {
    using Own = Machine::Transition;
    return {
        nameOf(Named::State, "from", &Own::from).blank("Any state").help("Empty for any state."),
        nameOf(Named::State, "to", &Own::to).help("Where it leads."),
        list("conditions", &Own::conditions, "condition", conditionLines())
            .help("It fires when all hold; with none, at once."),
        integer("priority", &Own::priority)
            .within(-1000, 1000)
            .help("The highest wins; among equals, the innermost state's."),
        number("weight", &Own::weight)
            .atLeast(0)
            .keyable()
            .help("Its odds against others that tie with it."),
    };
}

bool startsInOne(const Machine& machine) {
    return !machine.randomStart;
}

} // namespace

bool hasLostTarget(const Machine::Action& action) {
    using enum Machine::Action::Type;
    return does<WalkTo, Steer, Face, Send>(action) && !action.lostTarget.empty() &&
           action.target.empty() && action.tag.empty();
}

Properties machineProperties() {
    using Spot = Machine::Spot;
    return properties<Machine>({
        flag("random_start", &Machine::randomStart)
            .section("State machine")
            .help("Whether the first state is drawn by weight."),
        nameOf(Named::State, "initial", &Machine::initial)
            .blank("The first")
            .when(startsInOne)
            .help("The state to begin in; empty for the first."),
        list("variables", &Machine::variables, "variable", variableLines())
            .help("Numbers that each agent has: moods, traits and facts."),
        list("states", &Machine::states, "state", stateLines())
            .drawn()
            .help("The boxes of the States panel."),
        list("transitions", &Machine::transitions, "transition", transitionLines())
            .drawn()
            .help("Its arrows."),
        list(
            "layout", &Machine::layout, "spot",
            Lines<Spot>{
                nameOf(Named::State, "state", &Spot::state).help("Empty for the box of any state."),
                number("x", &Spot::x).help("Pixels to the right."),
                number("y", &Spot::y).help("Pixels down.")})
            .drawn()
            .lookOnly()
            .help("Where the boxes are."),
    });
}

} // namespace ember
