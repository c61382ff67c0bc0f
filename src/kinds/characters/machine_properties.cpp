#include "kinds/characters/machine_properties.h"

#include "ai/state_machine.h"
#include "model/property_table.h"

namespace ember::characters {
namespace {

using namespace model::table;

const std::vector<std::string>& comparisonNames() {
    static const std::vector<std::string> names{"at_least", "above", "at_most",
                                                "below",    "equal", "unequal"};
    return names;
}

template <ai::StateMachine::Condition::Type... Types>
bool conditionTypeIs(const ai::StateMachine::Condition& condition) {
    return ((condition.type == Types) || ...);
}

PropertyTable<ai::StateMachine::Condition> conditionFields() {
    using Own = ai::StateMachine::Condition;
    using enum Own::Type;
    return {
        choice("type", &Own::type,
               {"timer", "sees", "hears", "near", "in_zone", "event", "variable", "arrived",
                "clip_ended", "done", "chance", "script"})
            .help("What the condition tests."),
        flag("not", &Own::negate)
            .label("Invert")
            .keywords("not, negate")
            .help("Inverts the condition, so that it holds when the test fails."),
        reference("target", &Own::target)
            .when(conditionTypeIs<Sees, Hears, Near, InZone>)
            .help("The object that the condition tests for."),
        nameOf(model::NameCategory::Tag, "tag", &Own::tag)
            .when(conditionTypeIs<Sees, Hears, Near, InZone>)
            .help("Tests for any object with this tag, as well as the target."),
        number("distance", &Own::distance)
            .unit("m")
            .atLeast(0)
            .keyable()
            .when(conditionTypeIs<Near>)
            .keywords("radius, range")
            .help("The condition holds when the target is within this distance."),
        nameOf(model::NameCategory::Event, "event", &Own::event)
            .when(conditionTypeIs<Event>)
            .help("The event to wait for. Any sender in range can send it, as can the character's "
                  "own clips."),
        nameOf(model::NameCategory::Variable, "variable", &Own::variable)
            .when(conditionTypeIs<Variable>)
            .help("The variable to compare."),
        choice("is", &Own::comparison, comparisonNames())
            .when(conditionTypeIs<Variable>)
            .label("Comparison")
            .keywords("is, operator")
            .help("How the variable is compared with the value."),
        number("value", &Own::value)
            .keyable()
            .when(conditionTypeIs<Variable>)
            .keywords("threshold")
            .help("The value that the variable is compared with."),
        range("seconds", &Own::seconds)
            .unit("s")
            .within(0, maxSceneSeconds)
            .isTime()
            .when(conditionTypeIs<Timer>)
            .label("Duration")
            .keywords("seconds, delay, exit time")
            .help("The time since the state was entered. With a range, a new random time is picked "
                  "at each entry."),
        number("rate", &Own::rate)
            .unit("/s")
            .atLeast(0)
            .keyable()
            .when(conditionTypeIs<Chance>)
            .keywords("probability")
            .help("How many times a second the condition comes true, on average."),
        code("code", &Own::code)
            .when(conditionTypeIs<Script>)
            .help("Lua code that returns true or false."),
    };
}

template <ai::StateMachine::Action::Type... Types>
bool actionTypeIs(const ai::StateMachine::Action& action) {
    return ((action.type == Types) || ...);
}

bool actionUsesDistance(const ai::StateMachine::Action& action) {
    using enum ai::StateMachine::Action::Type;
    return action.type == WalkTo ||
           (action.type == Steer && action.steering == ai::StateMachine::Action::Steering::Wander);
}

PropertyTable<ai::StateMachine::Action> actionFields(bool isUpdate) {
    using Own = ai::StateMachine::Action;
    using enum Own::Type;
    PropertyTable<Own> fields{
        choice("type", &Own::type,
               {"play_clip", "walk_to", "patrol", "steer", "flock", "land", "take_off", "face",
                "stop", "fire", "send", "set", "add", "script"})
            .optionLabels({{"land", "Land and perch"},
                           {"fire", "Fire emitter"},
                           {"send", "Send event"},
                           {"set", "Set variable"},
                           {"add", "Add to variable"}})
            .help("What the action does. Clips and movements last until the state is exited. "
                  "Flock, Land and Take off are for flocks."),
        nameOf(model::NameCategory::Clip, "clip", &Own::clip)
            .when(actionTypeIs<PlayClip>)
            .help("The clip to play, from the character's rig or motion files. A flock has move, "
                  "glide and rest."),
        flag("loop", &Own::loop)
            .when(actionTypeIs<PlayClip>)
            .keywords("cycle, repeat")
            .help("Repeats the clip when it reaches its end. When off, the clip holds its last "
                  "pose."),
        number("speed", &Own::speed)
            .within(0, 100)
            .when(actionTypeIs<PlayClip>)
            .keywords("play rate")
            .help("The playback speed of the clip. 2 plays it twice as fast."),
        number("fade", &Own::fade)
            .unit("s")
            .within(0, 60)
            .when(actionTypeIs<PlayClip>)
            .label("Blend time")
            .keywords("fade, crossfade, transition duration")
            .help("How long the clip takes to blend in, and to blend out."),
        nameOf(model::NameCategory::Joint, "mask", &Own::mask)
            .placeholder("Whole body")
            .when(actionTypeIs<PlayClip>)
            .label("Joint mask")
            .keywords("avatar mask, layer")
            .help("Limits the clip to this joint and its descendants. For example, choose the "
                  "spine to animate only the upper body."),
        choice("steering", &Own::steering, {"seek", "flee", "pursue", "evade", "wander"})
            .when(actionTypeIs<Steer>)
            .help("The steering behaviour. Pursue and Evade are like Seek and Flee, but predict "
                  "where the target is going."),
        nameOf(model::NameCategory::Event, "event", &Own::event)
            .when(actionTypeIs<Send>)
            .help("The name of the event to send. Other objects receive it in the next step."),
        reference("target", &Own::target)
            .deletedNameKey("lost_target")
            .when(actionTypeIs<WalkTo, Steer, Land, Face, Send>)
            .help("The object that the action is aimed at. With no target or tag, a movement uses "
                  "whatever was last seen or heard, and an event goes to everyone in range."),
        nameOf(model::NameCategory::Tag, "tag", &Own::tag)
            .when(actionTypeIs<WalkTo, Steer, Land, Face, Send>)
            .help("Aims the action at the nearest object with this tag."),
        text("lost_target", &Own::deletedTargetName)
            .when(hasLostTarget)
            .label("Deleted target")
            .keywords("lost target")
            .help("The name of the action's target, which was deleted. Choose a new target, or "
                  "clear this to go without one."),
        reference("path", &Own::path, model::ObjectRole::Path)
            .when(actionTypeIs<Patrol>)
            .help("The path to patrol. The character goes round a closed path, and back and forth "
                  "along an open one."),
        number("pace", &Own::moveSpeed)
            .unit("m/s")
            .atLeast(0)
            .when(actionTypeIs<WalkTo, Patrol, Steer, Flock, Land, TakeOff>)
            .label("Move speed")
            .keywords("pace")
            .help("How fast the character or the agent moves."),
        number("distance", &Own::distance)
            .unit("m")
            .atLeast(0)
            .when(actionUsesDistance)
            .keywords("stopping distance, acceptance radius")
            .help("For Walk to, how close the character must get to its target. For Wander, how "
                  "far it may stray from its target, or from its start if it has none."),
        reference("emitter", &Own::emitter, model::ObjectRole::Emitter)
            .when(actionTypeIs<Fire>)
            .help("The emitter to fire."),
        nameOf(model::NameCategory::Joint, "joint", &Own::joint)
            .when(actionTypeIs<Fire>)
            .help("The joint at which the emitter fires. Leave it empty for the ground under the "
                  "character."),
        integer("count", &Own::count)
            .within(1, 100'000)
            .when(actionTypeIs<Fire>)
            .help("The number of particles to emit."),
        number("reach", &Own::eventRange)
            .unit("m")
            .atLeast(0)
            .when(actionTypeIs<Send>)
            .label("Range")
            .keywords("reach, radius")
            .help("How far away the event can be received."),
        nameOf(model::NameCategory::Variable, "variable", &Own::variable)
            .when(actionTypeIs<Set, Add>)
            .help("The variable to change."),
        number("value", &Own::value)
            .when(actionTypeIs<Set, Add>)
            .help("The value to set or add. Under On update with no event to wait for, Add to "
                  "variable adds this much each second."),
        code("code", &Own::code).when(actionTypeIs<Script>).help("The Lua code to run."),
    };
    if (isUpdate)
        fields.push_back(
            nameOf(model::NameCategory::Event, "on", &Own::onEvent)
                .label("On event")
                .help("Runs the action only when this event arrives. Leave it empty to "
                      "run the action at every step."));
    return fields;
}

PropertyTable<ai::StateMachine::VariableTest> variableTestFields() {
    using Own = ai::StateMachine::VariableTest;
    return {nameOf(model::NameCategory::Variable, "variable", &Own::variable)
                .help("The variable to compare."),
            choice("is", &Own::comparison, comparisonNames())
                .label("Comparison")
                .keywords("is, operator")
                .help("How the variable is compared with the value."),
            number("value", &Own::value).help("The value that the variable is compared with.")};
}

bool isUndrivenVariable(const ai::StateMachine::Variable& variable) {
    return variable.sourceConditions.empty();
}

PropertyTable<ai::StateMachine::Variable> variableFields() {
    using Own = ai::StateMachine::Variable;
    return {
        nameOf(model::NameCategory::Variable, "name", &Own::name)
            .declaresName()
            .entryTitle()
            .help("The name by which conditions, actions and scripts refer to the variable."),
        range("start", &Own::start)
            .when(isUndrivenVariable)
            .label("Initial value")
            .keywords("start, default")
            .help("The value at the start of the scene. With a range, each character gets its own "
                  "random value, which gives it a personality."),
        number("drift", &Own::drift)
            .unit("/s")
            .dragStep(0.002)
            .keyable()
            .when(isUndrivenVariable)
            .keywords("rate, decay")
            .help("How much the variable changes by itself each second, as hunger does."),
        number("least", &Own::minimum)
            .label("Min")
            .keywords("least, clamp")
            .help("The lowest value that the variable can take."),
        number("most", &Own::maximum)
            .label("Max")
            .keywords("most, clamp")
            .help("The highest value that the variable can take."),
        list("mirrors", &Own::sourceConditions, "condition", conditionFields())
            .label("Driven by")
            .keywords("mirrors, sensor")
            .help("Drives the variable from conditions: it is 1 while they all hold, and 0 "
                  "otherwise."),
    };
}

template <ai::StateMachine::StateNode::Selection Wanted>
bool selectsChildBy(const ai::StateMachine::StateNode& node) {
    return node.selection == Wanted;
}

bool isChildState(const ai::StateMachine::StateNode& node) {
    return !node.parent.empty();
}

PropertyTable<ai::StateMachine::StateNode> stateFields() {
    using Own = ai::StateMachine::StateNode;
    using FuzzyInput = ai::StateMachine::FuzzyInput;
    using Effect = ai::StateMachine::Effect;
    return {
        nameOf(model::NameCategory::State, "name", &Own::name)
            .declaresName()
            .entryTitle()
            .help("The name of the state, which must be unique within the machine."),
        nameOf(model::NameCategory::State, "parent", &Own::parent)
            .placeholder("None")
            .label("Parent state")
            .keywords("inside, sub-state, nested")
            .help("The state that contains this one. Leave it empty for a top-level state."),
        list("entry", &Own::entry, "action", actionFields(false))
            .label("On entry")
            .help("Actions that run once, when the state is entered."),
        list("update", &Own::update, "action", actionFields(true))
            .label("On update")
            .help("Actions that run at every step while the state is active."),
        list("exit", &Own::exit, "action", actionFields(false))
            .label("On exit")
            .help("Actions that run once, when the state is exited."),
        flag("final", &Own::isFinal)
            .help("Makes this an end state, such as death. No transition leaves it, and other "
                  "objects no longer notice a character that is in it."),
        choice("picks", &Own::selection, {"initial", "random", "fuzzy", "plan"})
            .label("Child selection")
            .keywords("picks, utility AI, GOAP, planner")
            .help("How the state chooses among its child states. Fuzzy and Plan choose again "
                  "whenever the active child is done."),
        nameOf(model::NameCategory::State, "initial", &Own::initial)
            .placeholder("First state")
            .when(selectsChildBy<Own::Selection::Initial>)
            .label("Initial state")
            .keywords("default state")
            .help("The child state to start in. Leave it empty for the first child."),
        choice("history", &Own::history, {"none", "shallow", "deep"})
            .help("What is resumed when the state is entered again. Shallow resumes the child that "
                  "was last active, and Deep also resumes that child's descendants."),
        list("goal", &Own::goal, "requirement", variableTestFields())
            .when(selectsChildBy<Own::Selection::Plan>)
            .help("The variable values that the plan must achieve."),
        number("weight", &Own::weight)
            .atLeast(0)
            .keyable()
            .keywords("probability")
            .help("The state's relative chance of being chosen in a random or fuzzy selection."),
        list("until", &Own::doneConditions, "condition", conditionFields())
            .label("Done when")
            .keywords("until")
            .help("The conditions under which the state counts as done. With none, it is done "
                  "after one second."),
        list("appeals", &Own::fuzzyInputs, "fuzzy input",
             PropertyTable<FuzzyInput>{
                 nameOf(model::NameCategory::Variable, "variable", &FuzzyInput::variable)
                     .help("The variable to score, such as a mood or a trait."),
                 number("none", &FuzzyInput::zeroAt)
                     .label("Zero at")
                     .keywords("none")
                     .help("The value of the variable at which the score is 0, so that "
                           "the state is never chosen."),
                 number("full", &FuzzyInput::fullAt)
                     .label("Full at")
                     .help("The value of the variable at which the score is 1, so that "
                           "the state has its full weight.")})
            .when(isChildState)
            .label("Fuzzy inputs")
            .keywords("appeals, considerations, utility, membership")
            .help("Scores from 0 to 1 that say how attractive the state is in a fuzzy selection. "
                  "The lowest score multiplies the state's weight."),
        list("needs", &Own::preconditions, "precondition", variableTestFields())
            .when(isChildState)
            .label("Preconditions")
            .keywords("needs")
            .help("What must be true before a plan can use this state."),
        list("effects", &Own::effects, "effect",
             PropertyTable<Effect>{
                 nameOf(model::NameCategory::Variable, "variable", &Effect::variable)
                     .help("The variable that the effect changes."),
                 number("value", &Effect::value)
                     .help("The variable's new value, or the amount added if Additive is on."),
                 flag("adds", &Effect::isAdditive)
                     .label("Additive")
                     .keywords("adds")
                     .help("Adds the value to the variable instead of replacing it.")})
            .when(isChildState)
            .help("The changes made to variables when a fuzzy selection or a plan has chosen this "
                  "state and it is done."),
        number("cost", &Own::cost)
            .atLeast(0.001)
            .when(isChildState)
            .help("The cost of using this state in a plan. The plan with the lowest total cost is "
                  "chosen."),
    };
}

PropertyTable<ai::StateMachine::Transition> transitionFields() {
    using Own = ai::StateMachine::Transition;
    return {
        nameOf(model::NameCategory::State, "from", &Own::from)
            .placeholder("Any state")
            .help("The state that the transition leaves. Leave it empty for any state."),
        nameOf(model::NameCategory::State, "to", &Own::to)
            .help("The state that the transition enters."),
        list("conditions", &Own::conditions, "condition", conditionFields())
            .help("The transition is taken when all of these conditions hold. With none, it is "
                  "taken at once."),
        integer("priority", &Own::priority)
            .within(-1000, 1000)
            .help("Decides between transitions that are ready together. The highest priority wins, "
                  "and then the transition from the innermost state."),
        number("weight", &Own::weight)
            .atLeast(0)
            .keyable()
            .keywords("probability")
            .help("The transition's relative chance of being taken when it ties with others."),
    };
}

bool hasFixedInitialState(const ai::StateMachine& machine) {
    return !machine.randomStart;
}

} // namespace

bool hasLostTarget(const ai::StateMachine::Action& action) {
    using enum ai::StateMachine::Action::Type;
    return actionTypeIs<WalkTo, Steer, Land, Face, Send>(action) &&
           !action.deletedTargetName.empty() && action.target.empty() && action.tag.empty();
}

model::Properties machineProperties() {
    using NodePosition = ai::StateMachine::NodePosition;
    return properties<ai::StateMachine>({
        flag("random_start", &ai::StateMachine::randomStart)
            .section("State machine")
            .help("Picks the first state at random, by the weights of the top-level states."),
        nameOf(model::NameCategory::State, "initial", &ai::StateMachine::initial)
            .placeholder("First state")
            .when(hasFixedInitialState)
            .label("Initial state")
            .keywords("default state, entry")
            .help("The state in which the machine starts. Leave it empty for the first state."),
        list("variables", &ai::StateMachine::variables, "variable", variableFields())
            .keywords("parameters, blackboard")
            .help("Numbers of which each character has its own copy, such as moods, traits and "
                  "facts."),
        list("states", &ai::StateMachine::states, "state", stateFields())
            .graphEdited()
            .help("The machine's states, which the States panel draws as boxes."),
        list("transitions", &ai::StateMachine::transitions, "transition", transitionFields())
            .graphEdited()
            .help("The machine's transitions, which the States panel draws as arrows."),
        list("layout", &ai::StateMachine::layout, "spot",
             PropertyTable<NodePosition>{
                 nameOf(model::NameCategory::State, "state", &NodePosition::state)
                     .help("The state whose box this is. It is empty for the Any state box."),
                 number("x", &NodePosition::x)
                     .help("The horizontal position of the box, in pixels to the right."),
                 number("y", &NodePosition::y)
                     .help("The vertical position of the box, in pixels down.")})
            .graphEdited()
            .appearanceOnly()
            .help("The positions of the boxes in the States panel."),
    });
}

} // namespace ember::characters
