#pragma once

#include "algo/agents/decision_making.h"
#include "algo/agents/statechart.h"
#include "model/document.h"

namespace ember::ai {

/// The settings of a state machine. They are here, and not with their kind, so that the editor can
/// draw them. The state machine's property table in `kinds/characters` documents each member.
struct StateMachine {
    /// A test that guards a transition or ends a state.
    struct Condition {
        enum class Type {
            Timer,
            Sees,
            Hears,
            Near,
            InZone,
            Event,
            Variable,
            Arrived,
            ClipEnded,
            Done,
            Chance,
            Script
        };

        Type type = Type::Timer;
        bool negate = false;
        model::ObjectId target{};
        std::string tag{};
        std::string event{};
        std::string variable{};
        agents::Comparison comparison = agents::Comparison::AtLeast;
        double value = 1;
        double distance = 2;
        model::Range seconds{1, 1};
        double rate = 1;
        std::string code{};
    };

    /// Something that an agent does on entering, updating or leaving a state.
    struct Action {
        enum class Type {
            PlayClip,
            WalkTo,
            Patrol,
            Steer,
            Flock,
            Land,
            TakeOff,
            Face,
            Stop,
            Fire,
            Send,
            Set,
            Add,
            Script
        };
        enum class Steering { Seek, Flee, Pursue, Evade, Wander };

        Type type = Type::PlayClip;
        std::string clip{};
        bool loop = false;
        double speed = 1;
        double fade = 0.25;
        std::string mask{};
        Steering steering = Steering::Seek;
        model::ObjectId target{};
        std::string tag{};
        model::ObjectId path{};
        double moveSpeed = 1.25;
        double distance = 1;
        model::ObjectId emitter{};
        std::string joint{};
        std::int64_t count = 20;
        std::string event{};
        double eventRange = 100;
        std::string variable{};
        double value = 1;
        std::string code{};
        std::string onEvent{};
        std::string deletedTargetName{};

        bool isMovement() const { return type >= Type::WalkTo && type <= Type::Stop; }
    };

    /// A number that each agent has its own copy of.
    struct Variable {
        std::string name;
        model::Range start{0, 0};
        double drift = 0;
        double minimum = 0;
        double maximum = 1;
        std::vector<Condition> sourceConditions{};
    };

    /// A ramp that scales a state's weight by a variable, in a fuzzy selection.
    struct FuzzyInput {
        std::string variable;
        double zeroAt = 0;
        double fullAt = 1;
    };

    /// A comparison of a variable, used as a planner's goal or precondition.
    struct VariableTest {
        std::string variable;
        agents::Comparison comparison = agents::Comparison::AtLeast;
        double value = 1;
    };

    /// The change that a planned state makes to a variable.
    struct Effect {
        std::string variable;
        double value = 1;
        bool isAdditive = false;
    };

    struct StateNode {
        enum class Selection { Initial, Random, Fuzzy, Plan };

        std::string name;
        std::string parent{};
        std::vector<Action> entry{};
        std::vector<Action> update{};
        std::vector<Action> exit{};
        bool isFinal = false;

        Selection selection = Selection::Initial;
        std::string initial{};
        agents::Statechart::History history = agents::Statechart::History::None;
        std::vector<VariableTest> goal{};

        double weight = 1;
        std::vector<Condition> doneConditions{};
        std::vector<FuzzyInput> fuzzyInputs{};
        std::vector<VariableTest> preconditions{};
        std::vector<Effect> effects{};
        double cost = 1;
    };

    struct Transition {
        std::string from; ///< Empty for any state.
        std::string to;
        std::vector<Condition> conditions{};
        std::int64_t priority = 0;
        double weight = 1;
    };

    /// The position of a state's box in the States panel. An empty name is the Any state box.
    struct NodePosition {
        std::string state;
        double x = 0;
        double y = 0;
    };

    std::string initial;
    bool randomStart = false;
    std::vector<Variable> variables;
    std::vector<StateNode> states;
    std::vector<Transition> transitions;
    std::vector<NodePosition> layout;

    /// The actions of every state.
    std::vector<const Action*> allActions() const;
};

/// Null unless the object is a state machine.
const StateMachine* stateMachineOf(const model::Object& object);

/// Whether the object's kind has a property that refers to a state machine.
bool acceptsStateMachine(const model::Object& object);

/// Sets that property. The object must accept a state machine.
void assignStateMachine(model::Object& object, const model::ObjectId& machine);

/// The object itself if it is a state machine, or else the one that drives it, if any.
const model::Object* stateMachineObjectOf(const model::Document& document,
                                          const model::Object& object);

/// The objects that `machine` drives, in the document's order.
std::vector<const model::Object*> objectsDrivenBy(const model::Document& document,
                                                  const model::Object& machine);

/// A state machine with its names resolved to indices. A state becomes top-level if its parent is
/// missing or is one of its own descendants.
class CompiledStateMachine {
public:
    struct Link {
        std::size_t transition;
        int from; ///< `Statechart::root` for any state.
        int to;
    };

    explicit CompiledStateMachine(const StateMachine& machine);

    const agents::Statechart& chart() const { return chart_; }

    /// The transitions whose ends both exist.
    const std::vector<Link>& links() const { return links_; }

    std::optional<int> findState(const std::string& name) const;
    std::optional<std::size_t> findVariable(const std::string& name) const;

    /// How a state, or the root, selects among its children.
    StateMachine::StateNode::Selection selectionOf(int parent) const;

    /// The child that a state, or the root, starts in by default. `parent` must have children.
    int initialChildOf(int parent) const;

    /// For each state, whether it can be reached, given that keys can force the states in `forced`.
    std::vector<bool> findReachableStates(const std::vector<std::string>& forced) const;

private:
    const StateMachine& machine_;
    std::map<std::string, int> states_;
    std::map<std::string, std::size_t> variables_;
    agents::Statechart chart_;
    std::vector<Link> links_;
};

/// A short description: "sees intruder", "hunger ≥ 0.5".
std::string describe(const StateMachine::Condition& condition, const model::Document& document);
std::string describe(const StateMachine::Action& action, const model::Document& document);

} // namespace ember::ai
