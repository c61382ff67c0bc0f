#pragma once

#include "algo/agents/deciding.h"
#include "algo/agents/statechart.h"
#include "model/document.h"

namespace ember {

/// The settings of a state machine. They are here, and not with their kind, so that the editor can
/// draw them. The state machine's property table in `kinds/characters` documents each member.
struct Machine {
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
        ObjectId target{};
        std::string tag{};
        std::string event{};
        std::string variable{};
        Comparison comparison = Comparison::AtLeast;
        double value = 1;
        double distance = 2;
        Range seconds{1, 1};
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
        ObjectId target{};
        std::string tag{};
        ObjectId path{};
        double pace = 1.25;
        double distance = 1;
        ObjectId emitter{};
        std::string joint{};
        std::int64_t count = 20;
        std::string event{};
        double reach = 100;
        std::string variable{};
        double value = 1;
        std::string code{};
        std::string on{};
        std::string lostTarget{};
    };

    /// A number that each agent has its own copy of.
    struct Variable {
        std::string name;
        Range start{0, 0};
        double drift = 0;
        double least = 0;
        double most = 1;
        std::vector<Condition> mirrors{};
    };

    /// A ramp that scales a state's weight by a variable, in a fuzzy selection.
    struct Appeal {
        std::string variable;
        double none = 0;
        double full = 1;
    };

    /// A comparison of a variable, used as a planner's goal or precondition.
    struct Claim {
        std::string variable;
        Comparison comparison = Comparison::AtLeast;
        double value = 1;
    };

    /// The change that a planned state makes to a variable.
    struct Effect {
        std::string variable;
        double value = 1;
        bool adds = false;
    };

    struct Node {
        enum class Picks { Initial, Random, Fuzzy, Plan };

        std::string name;
        std::string parent{};
        std::vector<Action> entry{};
        std::vector<Action> update{};
        std::vector<Action> exit{};
        bool isFinal = false;

        Picks picks = Picks::Initial;
        std::string initial{};
        Statechart::History history = Statechart::History::None;
        std::vector<Claim> goal{};

        double weight = 1;
        std::vector<Condition> until{};
        std::vector<Appeal> appeals{};
        std::vector<Claim> needs{};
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
    struct Spot {
        std::string state;
        double x = 0;
        double y = 0;
    };

    std::string initial;
    bool randomStart = false;
    std::vector<Variable> variables;
    std::vector<Node> states;
    std::vector<Transition> transitions;
    std::vector<Spot> layout;
};

/// Null unless the object is a state machine.
const Machine* machineIn(const Object& object);

/// Whether the object's kind has a property that refers to a state machine.
bool canBeDriven(const Object& object);

/// Sets that property. The object must accept a state machine.
void setDriver(Object& object, const ObjectId& machine);

/// The object itself if it is a state machine, or else the one that drives it, if any.
const Object* machineObjectOf(const Document& document, const Object& object);

/// A state machine with its names resolved to indices. A state becomes top-level if its parent is
/// missing or is one of its own descendants.
class Wiring {
public:
    struct Link {
        std::size_t transition;
        int from; ///< `Statechart::root` for any state.
        int to;
    };

    explicit Wiring(const Machine& machine);

    const Statechart& chart() const { return chart_; }

    /// The transitions whose ends both exist.
    const std::vector<Link>& links() const { return links_; }

    std::optional<int> state(const std::string& name) const;
    std::optional<std::size_t> variable(const std::string& name) const;

    /// How a state, or the root, selects among its children.
    Machine::Node::Picks picksOf(int parent) const;

    /// The child that a state, or the root, starts in by default. `parent` must have children.
    int initialOf(int parent) const;

    /// For each state, whether it can be reached, given that keys can force the states in `forced`.
    std::vector<bool> reachable(const std::vector<std::string>& forced) const;

private:
    const Machine& machine_;
    std::map<std::string, int> states_;
    std::map<std::string, std::size_t> variables_;
    Statechart chart_;
    std::vector<Link> links_;
};

/// A short description: "sees intruder", "hunger ≥ 0.5".
std::string describe(const Machine::Condition& condition, const Document& document);
std::string describe(const Machine::Action& action, const Document& document);

} // namespace ember
