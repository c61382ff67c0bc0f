#pragma once

#include "kinds/characters/troupe.h"

namespace ember {

/// Runs one actor's state machine for one step.
class Brain {
public:
    /// A machine that takes more transitions than this in one step is stopped.
    static constexpr int mostTransitions = 32;

    /// `clipEvents` are the events that the actor's own clips sent in this step.
    Brain(const Troupe& troupe, const Machine& machine, const Wiring& wiring, Actor& actor,
          std::vector<std::string> own, std::vector<Event>& raised);

    void think();

    /// The variables' values, including the biases of keyed overrides.
    std::vector<double> variables() const;

private:
    using Condition = Machine::Condition;
    using Action = Machine::Action;

    struct Verdict {
        bool holds = false;
        std::optional<double> measured{};
        std::optional<Notice> noticed{};
    };
    using Verdicts = std::vector<Verdict>;

    // state_machine_runner.cpp: transitions.
    void start();
    void updateVariables();
    std::optional<int> obeyForce();
    bool takeTransition(std::optional<int> forced);
    void record(std::optional<std::size_t> transition = {});
    void halt(int steps);
    Statechart::Hooks hooks();
    int innermost() const;

    // state_machine_selection.cpp: choosing among a state's children.
    std::optional<int> pickChild(int parent);
    std::optional<int> pickFuzzily(int parent);
    std::optional<int> pickByPlan(int parent);
    void reconsider(std::size_t depth);
    std::vector<Fact> factsOf(const std::vector<Machine::Claim>& claims) const;
    std::uint64_t worldSeenBy(int parent) const;
    bool isDone(int state);

    // state_machine_conditions.cpp. `salt` gives each list of conditions its own random numbers.
    std::optional<Verdicts> judgeAll(const std::vector<Condition>& conditions, int state,
                                     std::uint64_t salt);
    Verdict judge(const Condition& condition, int state, std::uint64_t salt);
    Verdict judgeSenses(const Condition& condition);
    Verdict listen(const Condition& condition) const;
    Verdict about(const Target& target, bool holds) const;
    void giveReasons(const std::vector<Condition>& conditions, const Verdicts& verdicts);
    double secondsIn(int state) const;
    double draw();

    // state_machine_actions.cpp
    void perform(const std::vector<Action>& actions, int state, bool isUpdate);
    void leave(int state);
    void play(const Action& action, int state, bool isParting);
    void perform(const Action& action, int state, bool goesOn);
    void send(const Action& action);
    void setVariable(std::size_t index, double value);
    bool run(const std::string& code, int state);

    const Troupe& troupe_;
    const Machine& machine_;
    const Wiring& wiring_;
    Actor& actor_;
    Thoughts& thoughts_;
    std::vector<Event>& raised_;

    std::map<std::string, std::optional<Notice>> events_; ///< With the sender, if not this actor.
    std::optional<Percepts> seen_;
    std::vector<std::string> reasons_;
    std::uint64_t draws_ = 0;
    /// Each event or sound triggers at most one transition in a step. Chance conditions and a
    /// script's `heard` can trigger only the step's first transition.
    std::set<std::pair<Condition::Type, std::string>> spent_;
    bool hasChanged_ = false;
};

} // namespace ember
