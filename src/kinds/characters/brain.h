#pragma once

#include "kinds/characters/troupe.h"

namespace ember {

/// Takes one actor through one step of its state machine.
class Brain {
public:
    /// A machine that takes more transitions than this in one step is stopped.
    static constexpr int mostTransitions = 32;

    /// `own` are the events that its clips have just sent.
    Brain(const Troupe& troupe, const Machine& machine, const Wiring& wiring, Actor& actor,
          std::vector<std::string> own, std::vector<Event>& raised);

    void think();

    /// With the directions' biases.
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

    // brain.cpp: changes of state.
    void start();
    void updateVariables();
    std::optional<int> obeyForce();
    bool takeTransition(std::optional<int> forced);
    void record(std::optional<std::size_t> transition = {});
    void halt(int steps);
    Statechart::Hooks hooks();
    int innermost() const;

    // brain_choices.cpp: which child of a state.
    std::optional<int> pickChild(int parent);
    std::optional<int> pickFuzzily(int parent);
    std::optional<int> pickByPlan(int parent);
    void reconsider(std::size_t depth);
    std::vector<Fact> factsOf(const std::vector<Machine::Claim>& claims) const;
    std::uint64_t worldSeenBy(int parent) const;
    bool isDone(int state);

    // brain_conditions.cpp. A `salt` tells one list's random numbers from another's.
    std::optional<Verdicts> judgeAll(const std::vector<Condition>& conditions, int state,
                                     std::uint64_t salt);
    Verdict judge(const Condition& condition, int state, std::uint64_t salt);
    Verdict judgeSenses(const Condition& condition);
    Verdict listen(const Condition& condition) const;
    Verdict about(const Target& target, bool holds) const;
    void giveReasons(const std::vector<Condition>& conditions, const Verdicts& verdicts);
    double secondsIn(int state) const;
    double draw();

    // brain_actions.cpp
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

    std::map<std::string, std::optional<Notice>> events_; ///< With who sent each, if another did.
    std::optional<Percepts> seen_;
    std::vector<std::string> reasons_;
    std::uint64_t draws_ = 0;
    /// An event or a noise sets off one transition. Chances and scripts get only the step's first.
    std::set<std::pair<Condition::Type, std::string>> spent_;
    bool hasChanged_ = false;
};

} // namespace ember
