#include "ai/state_machine_runner.h"

#include "core/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace ember::ai {

StateMachineRunner::StateMachineRunner(const MachineContext& context, MachineAgent& agent,
                                       StateMachineInstance& instance,
                                       std::vector<std::string> clipEvents,
                                       std::vector<sim::Event>& raised)
    : context_(context), machine_(context.machine), compiled_(context.compiled), agent_(agent),
      instance_(instance), raised_(raised) {
    for (std::string& event : clipEvents)
        events_.emplace(std::move(event), std::nullopt);
    const Target self = selfAsTarget();
    for (const sim::Stimulus& stimulus : context.step.influences.stimuli) {
        if (!stimulus.event.empty() && reachesListener(stimulus, self.position, self) &&
            context.references.heardEvents.contains(stimulus.event))
            events_.emplace(stimulus.event, PerceivedObject{stimulus.source, stimulus.position});
    }
}

void StateMachineRunner::update() {
    if (!instance_.haltReason.empty())
        return;
    // Other agents' positions are unknown in the first step, so transitions wait for the second.
    if (!instance_.history) {
        start();
        applyForcedState();
        return;
    }
    updateVariables();
    for (const int state : instance_.states.active)
        execute(machine_.states[state].update, state, true);

    const std::optional<int> forced = applyForcedState();
    int transitionCount = 0;
    while (transitionCount <= maxTransitionsPerStep && instance_.haltReason.empty() &&
           takeTransition(forced))
        ++transitionCount;
    if (transitionCount > maxTransitionsPerStep)
        haltOnTransitionLoop(transitionCount);
    const std::vector<int>& active = instance_.states.active;
    const std::size_t forcedDepth =
        forced ? std::find(active.begin(), active.end(), *forced) - active.begin() : 0;
    for (std::size_t depth = forcedDepth;
         depth < instance_.states.active.size() && instance_.haltReason.empty(); ++depth)
        reselectChild(depth);
    if (!instance_.haltReason.empty())
        instance_.moveTasks.clear();
}

std::vector<double> StateMachineRunner::variables() const {
    std::vector<double> values = instance_.variables;
    for (const auto& [variable, amount] : context_.biases) {
        if (const std::optional<std::size_t> index = compiled_.findVariable(variable);
            index && *index < values.size())
            values[*index] += amount;
    }
    return values;
}

void StateMachineRunner::start() {
    instance_.entryTimes.assign(machine_.states.size(), context_.step.until);
    instance_.variables.resize(machine_.variables.size());
    for (std::size_t i = 0; i < machine_.variables.size(); ++i) {
        const StateMachine::Variable& variable = machine_.variables[i];
        const std::uint64_t key = Hasher().text(variable.name).value(agent_.body().id).result();
        setVariable(
            i, variable.start.lerp(context_.random.uniform(key, MachineRandomChannel::Variable)));
    }
    reasons_ = {"Initial state"};
    compiled_.chart().start(instance_.states, chartCallbacks());
    recordVisit();
}

void StateMachineRunner::updateVariables() {
    const double seconds = toSeconds(context_.step.interval.length());
    for (std::size_t i = 0; i < machine_.variables.size(); ++i) {
        const StateMachine::Variable& variable = machine_.variables[i];
        if (variable.sourceConditions.empty())
            setVariable(i, instance_.variables[i] + variable.drift * seconds);
        else
            setVariable(i, evaluateConditions(variable.sourceConditions, innermostState(),
                                              hashCombine(1, i))
                               ? 1
                               : 0);
    }
}

std::optional<int> StateMachineRunner::applyForcedState() {
    std::optional<int> forced;
    for (const std::string& state : context_.forcedStates) {
        if (compiled_.findState(state))
            forced = compiled_.findState(state);
    }
    if (forced && !instance_.states.isActive(*forced)) {
        reasons_ = {"A key forces " + machine_.states[*forced].name};
        compiled_.chart().transition(instance_.states, innermostState(), *forced, chartCallbacks());
        recordVisit();
    }
    return forced;
}

/// The highest priority wins, and then the transition from the innermost state. Ties are broken at
/// random, by weight. Returns whether a transition was taken.
bool StateMachineRunner::takeTransition(std::optional<int> forced) {
    const std::vector<int>& active = instance_.states.active;
    std::vector<std::pair<const CompiledStateMachine::Link*, ConditionResults>> best;
    std::vector<double> weights;
    std::pair<std::int64_t, std::ptrdiff_t> bestRank;
    for (const CompiledStateMachine::Link& link : compiled_.links()) {
        const StateMachine::Transition& transition = machine_.transitions[link.transition];
        const bool isAny = link.from == agents::Statechart::root;
        const auto source = std::find(active.begin(), active.end(), link.from);
        const bool leadsInwards =
            link.to != link.from && compiled_.chart().isWithin(link.to, link.from);
        const bool isAvailable = (isAny || source != active.end()) &&
                                 !(leadsInwards && instance_.states.isActive(link.to));
        const bool staysInForced =
            !forced || (link.to != *forced && compiled_.chart().isWithin(link.to, *forced));
        const std::pair rank(transition.priority, isAny ? -1 : source - active.begin());
        if (!isAvailable || !staysInForced || instance_.isFinished || transition.weight <= 0 ||
            (!best.empty() && rank < bestRank))
            continue;

        auto results =
            evaluateConditions(transition.conditions, isAny ? innermostState() : link.from,
                               hashCombine(2, link.transition));
        if (!results)
            continue;
        if (rank != bestRank) {
            best.clear();
            weights.clear();
        }
        bestRank = rank;
        best.emplace_back(&link, std::move(*results));
        weights.push_back(transition.weight);
    }
    if (best.empty() || !instance_.haltReason.empty())
        return false;

    const auto& [link, results] = best[agents::pickWeighted(weights, nextRandom()).value_or(0)];
    const StateMachine::Transition& transition = machine_.transitions[link->transition];
    reasons_ = {fmt::format("{} → {}", transition.from.empty() ? "Any state" : transition.from,
                            transition.to)};
    appendReasons(transition.conditions, results);
    if (best.size() > 1)
        reasons_.push_back(fmt::format(
            "picked at random from {} transitions, with a {:.0f}% chance", best.size(),
            100 * transition.weight / std::accumulate(weights.begin(), weights.end(), 0.0)));
    hasTransitioned_ = true;
    for (const Condition& condition : transition.conditions) {
        if (!condition.negate &&
            (condition.type == Condition::Type::Event || condition.type == Condition::Type::Hears))
            consumedTriggers_.emplace(condition.type, condition.event);
    }
    compiled_.chart().transition(
        instance_.states, link->from == agents::Statechart::root ? innermostState() : link->from,
        link->to, chartCallbacks());
    recordVisit(link->transition);
    return true;
}

void StateMachineRunner::recordVisit(std::optional<std::size_t> transition) {
    sim::StateVisit visit{context_.step.until, {}, transition, std::exchange(reasons_, {})};
    instance_.isFinished = false;
    for (const int state : instance_.states.active) {
        visit.states.push_back(machine_.states[state].name);
        instance_.isFinished = instance_.isFinished || machine_.states[state].isFinal;
    }
    instance_.history = sim::appendVisit(instance_.history, std::move(visit));
}

void StateMachineRunner::haltOnTransitionLoop(int transitionCount) {
    std::set<std::string> names;
    sim::StateHistory visit = instance_.history;
    for (int i = 0; i < transitionCount / 2 && visit; ++i, visit = visit->previous)
        names.insert(inQuotes(sim::currentStateOf(visit)));
    instance_.haltReason = fmt::format(
        "its transitions looped endlessly through {}; give one of them a condition or a timer",
        fmt::join(names, ", "));
}

agents::Statechart::Callbacks StateMachineRunner::chartCallbacks() {
    return {[this](int parent) { return selectChild(parent); },
            [this](int state) {
                instance_.entryTimes[state] = context_.step.until;
                execute(machine_.states[state].entry, state, false);
            },
            [this](int state) { exitState(state); }};
}

int StateMachineRunner::innermostState() const {
    return instance_.states.active.empty() ? agents::Statechart::root
                                           : instance_.states.active.back();
}

} // namespace ember::ai
