#include "ai/state_machine_runner.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace ember::ai {
namespace {

using Selection = StateMachine::StateNode::Selection;

/// How long a selected state lasts if it has no "Done when" conditions.
constexpr double defaultSelectedStateSeconds = 1;

} // namespace

std::optional<int> StateMachineRunner::selectChild(int parent) {
    switch (compiled_.selectionOf(parent)) {
    case Selection::Initial:
        return compiled_.initialChildOf(parent);
    case Selection::Random:
    case Selection::Fuzzy:
        return selectWeightedChild(parent);
    case Selection::Plan:
        break;
    }
    return selectPlannedChild(parent);
}

/// Picks a child at random by weight. In a fuzzy selection, each weight is multiplied by the lowest
/// score among that child's fuzzy inputs.
std::optional<int> StateMachineRunner::selectWeightedChild(int parent) {
    const bool isFuzzy = compiled_.selectionOf(parent) == Selection::Fuzzy;
    const std::vector<int>& children = compiled_.chart().childrenOf(parent);
    const std::vector<double> values = variables();
    std::vector<double> weights;
    std::set<std::size_t> usedVariables;
    for (const int child : children) {
        double score = 1;
        for (const StateMachine::FuzzyInput& input : machine_.states[child].fuzzyInputs) {
            if (const auto index = compiled_.findVariable(input.variable); index && isFuzzy) {
                score = std::min(
                    score, agents::fuzzyMembership(values[*index], input.zeroAt, input.fullAt));
                usedVariables.insert(*index);
            }
        }
        weights.push_back(machine_.states[child].weight * score);
    }

    const std::optional<std::size_t> picked = agents::pickWeighted(weights, nextRandom());
    if (!picked)
        return isFuzzy ? std::nullopt : std::optional(children.front());
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    std::vector<std::string> percentages(children.size());
    for (std::size_t i = 0; i < children.size(); ++i)
        percentages[i] =
            fmt::format("{} {:.0f}%", machine_.states[children[i]].name, 100 * weights[i] / total);
    reasons_.push_back(fmt::format("picked at random from {}", fmt::join(percentages, ", ")));
    for (const std::size_t index : usedVariables)
        reasons_.push_back(
            fmt::format("{} was {:.3g}", machine_.variables[index].name, values[index]));
    return children[*picked];
}

std::optional<int> StateMachineRunner::selectPlannedChild(int parent) {
    const std::vector<int>& children = compiled_.chart().childrenOf(parent);
    std::vector<agents::PlanAction> steps;
    for (const int child : children) {
        const StateMachine::StateNode& node = machine_.states[child];
        agents::PlanAction& step =
            steps.emplace_back(agents::PlanAction{factsOf(node.preconditions), {}, node.cost});
        for (const StateMachine::Effect& effect : node.effects) {
            if (const std::optional<std::size_t> index = compiled_.findVariable(effect.variable))
                step.effects.push_back({*index, effect.value, effect.isAdditive,
                                        machine_.variables[*index].minimum,
                                        machine_.variables[*index].maximum});
        }
    }

    instance_.plannedFactHashes[parent] = hashPlanFacts(parent);
    const auto plan = agents::findPlan(variables(), steps, factsOf(machine_.states[parent].goal));
    if (!plan || plan->empty()) {
        reasons_.emplace_back(plan ? "its goal is met" : "no plan reaches its goal");
        return std::nullopt;
    }
    std::vector<std::string> names;
    for (const std::size_t step : *plan)
        names.push_back(machine_.states[children[step]].name);
    reasons_.push_back(fmt::format("the plan is {}", fmt::join(names, " → ")));
    return children[plan->front()];
}

/// A fuzzy or planning state selects again when its child is done. A planning state also replans
/// when the facts change.
void StateMachineRunner::reselectChild(std::size_t depth) {
    const std::vector<int>& active = instance_.states.active;
    const int parent = active[depth];
    const Selection selection = machine_.states[parent].selection;
    if (selection < Selection::Fuzzy || compiled_.chart().childrenOf(parent).empty() ||
        instance_.isFinished)
        return;

    constexpr int none = agents::Statechart::root;
    const int child = depth + 1 < active.size() ? active[depth + 1] : none;
    reasons_.clear();
    const bool hasFinished = child != none && secondsIn(child) > 0 && isDone(child);
    if (hasFinished) {
        reasons_.insert(reasons_.begin(), machine_.states[child].name + " was done");
        for (const StateMachine::Effect& effect : machine_.states[child].effects) {
            if (const std::optional<std::size_t> index = compiled_.findVariable(effect.variable))
                setVariable(*index,
                            effect.value + (effect.isAdditive ? instance_.variables[*index] : 0));
        }
    } else if (selection == Selection::Plan
                   ? instance_.plannedFactHashes[parent] == hashPlanFacts(parent)
                   : child != none) {
        return;
    } else {
        reasons_ = {"The variables changed"};
    }

    const int next = selectChild(parent).value_or(none);
    if (next == child && !hasFinished)
        return;
    if (next != none)
        compiled_.chart().transition(instance_.states, parent, next, chartCallbacks());
    else
        agents::Statechart::exitDescendants(instance_.states, parent, chartCallbacks());
    recordVisit();
}

std::vector<agents::WorldCondition>
StateMachineRunner::factsOf(const std::vector<StateMachine::VariableTest>& variableTests) const {
    std::vector<agents::WorldCondition> facts;
    for (const StateMachine::VariableTest& variableTest : variableTests) {
        if (const std::optional<std::size_t> index = compiled_.findVariable(variableTest.variable))
            facts.push_back({*index, variableTest.comparison, variableTest.value});
    }
    return facts;
}

/// Hashes the truth of each variable test in a state's goal and in its children's preconditions.
std::uint64_t StateMachineRunner::hashPlanFacts(int parent) const {
    const std::vector<double> values = variables();
    std::uint64_t hash = 1;
    const auto add = [&](const std::vector<StateMachine::VariableTest>& variableTests) {
        for (const agents::WorldCondition& fact : factsOf(variableTests))
            hash = hashCombine(hash, fact.isSatisfiedBy(values) ? 1 : 0);
    };
    add(machine_.states[parent].goal);
    for (const int child : compiled_.chart().childrenOf(parent))
        add(machine_.states[child].preconditions);
    return hash;
}

bool StateMachineRunner::isDone(int state) {
    const StateMachine::StateNode& node = machine_.states[state];
    if (node.selection == Selection::Plan && !compiled_.chart().childrenOf(state).empty())
        return agents::allSatisfied(factsOf(node.goal), variables());
    if (node.doneConditions.empty())
        return secondsIn(state) >= defaultSelectedStateSeconds;

    // A Done condition here would recurse for ever.
    std::vector<Condition> until = node.doneConditions;
    std::erase_if(until, [](const Condition& each) { return each.type == Condition::Type::Done; });
    const std::optional<ConditionResults> results =
        evaluateConditions(until, state, hashCombine(3, state));
    if (results)
        appendReasons(until, *results);
    return results.has_value();
}

} // namespace ember::ai
