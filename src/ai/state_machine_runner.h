#pragma once

#include "ai/machine_agent.h"

namespace ember::ai {

/// Runs one agent's state machine for one step.
class StateMachineRunner {
public:
    /// A machine that takes more transitions than this in one step is stopped.
    static constexpr int maxTransitionsPerStep = 32;

    /// `clipEvents` are the events that the agent's own clips sent in this step.
    StateMachineRunner(const MachineContext& context, MachineAgent& agent,
                       StateMachineInstance& instance, std::vector<std::string> clipEvents,
                       std::vector<sim::Event>& raised);

    void update();

    /// The variables' values, including the biases of keyed overrides.
    std::vector<double> variables() const;

private:
    using Condition = StateMachine::Condition;
    using Action = StateMachine::Action;

    struct ConditionResult {
        bool holds = false;
        std::optional<double> measuredValue{};
        std::optional<PerceivedObject> perceived{};
    };
    using ConditionResults = std::vector<ConditionResult>;

    // state_machine_runner.cpp: transitions.
    void start();
    void updateVariables();
    std::optional<int> applyForcedState();
    bool takeTransition(std::optional<int> forced);
    void recordVisit(std::optional<std::size_t> transition = {});
    void haltOnTransitionLoop(int transitionCount);
    agents::Statechart::Callbacks chartCallbacks();
    int innermostState() const;

    // state_machine_selection.cpp: choosing among a state's children.
    std::optional<int> selectChild(int parent);
    std::optional<int> selectWeightedChild(int parent);
    std::optional<int> selectPlannedChild(int parent);
    void reselectChild(std::size_t depth);
    std::vector<agents::WorldCondition>
    factsOf(const std::vector<StateMachine::VariableTest>& variableTests) const;
    std::uint64_t hashPlanFacts(int parent) const;
    bool isDone(int state);

    // state_machine_conditions.cpp. `salt` gives each list of conditions its own random numbers.
    std::optional<ConditionResults> evaluateConditions(const std::vector<Condition>& conditions,
                                                       int state, std::uint64_t salt);
    ConditionResult evaluateCondition(const Condition& condition, int state, std::uint64_t salt);
    ConditionResult evaluateSenseCondition(const Condition& condition);
    ConditionResult evaluateHearing(const Condition& condition) const;
    ConditionResult resultForTarget(const Target& target, bool holds) const;
    void appendReasons(const std::vector<Condition>& conditions, const ConditionResults& results);
    double secondsIn(int state) const;
    double nextRandom();
    Target selfAsTarget() const { return {agent_.body(), &context_.step.object}; }

    // state_machine_actions.cpp
    void execute(const std::vector<Action>& actions, int state, bool isUpdate);
    void exitState(int state);

    void execute(const Action& action, int state, bool isContinuous);
    void sendEvent(const Action& action);
    void setVariable(std::size_t index, double value);
    bool executeScript(const std::string& code, int state);

    const MachineContext& context_;
    const StateMachine& machine_;
    const CompiledStateMachine& compiled_;
    MachineAgent& agent_;
    StateMachineInstance& instance_;
    std::vector<sim::Event>& raised_;

    std::map<std::string, std::optional<PerceivedObject>>
        events_; ///< With the sender, if not this agent.
    std::optional<Percepts> percepts_;
    std::vector<std::string> reasons_;
    std::uint64_t randomCount_ = 0;
    /// Each event or sound triggers at most one transition in a step. Chance conditions and a
    /// script's `heard` can trigger only the step's first transition.
    std::set<std::pair<Condition::Type, std::string>> consumedTriggers_;
    bool hasTransitioned_ = false;
};

} // namespace ember::ai
