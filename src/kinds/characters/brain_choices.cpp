#include "kinds/characters/brain.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace ember {
namespace {

using Picks = Machine::Node::Picks;

/// How long a selected state lasts if it has no "Done when" conditions.
constexpr double usualTurnSeconds = 1;

} // namespace

std::optional<int> Brain::pickChild(int parent) {
    switch (wiring_.picksOf(parent)) {
    case Picks::Initial:
        return wiring_.initialOf(parent);
    case Picks::Random:
    case Picks::Fuzzy:
        return pickFuzzily(parent);
    case Picks::Plan:
        break;
    }
    return pickByPlan(parent);
}

/// Picks a child at random by weight. In a fuzzy selection, each weight is multiplied by the lowest
/// score among that child's fuzzy inputs.
std::optional<int> Brain::pickFuzzily(int parent) {
    const bool isFuzzy = wiring_.picksOf(parent) == Picks::Fuzzy;
    const std::vector<int>& children = wiring_.chart().childrenOf(parent);
    const std::vector<double> values = variables();
    std::vector<double> odds;
    std::set<std::size_t> heeded;
    for (const int child : children) {
        double truth = 1;
        for (const Machine::Appeal& appeal : machine_.states[child].appeals) {
            if (const auto index = wiring_.variable(appeal.variable); index && isFuzzy) {
                truth = std::min(truth, membership(values[*index], appeal.none, appeal.full));
                heeded.insert(*index);
            }
        }
        odds.push_back(machine_.states[child].weight * truth);
    }

    const std::optional<std::size_t> drawn = drawByWeight(odds, draw());
    if (!drawn)
        return isFuzzy ? std::nullopt : std::optional(children.front());
    const double total = std::accumulate(odds.begin(), odds.end(), 0.0);
    std::vector<std::string> shares(children.size());
    for (std::size_t i = 0; i < children.size(); ++i)
        shares[i] =
            fmt::format("{} {:.0f}%", machine_.states[children[i]].name, 100 * odds[i] / total);
    reasons_.push_back(fmt::format("picked at random from {}", fmt::join(shares, ", ")));
    for (const std::size_t index : heeded)
        reasons_.push_back(
            fmt::format("{} was {:.3g}", machine_.variables[index].name, values[index]));
    return children[*drawn];
}

std::optional<int> Brain::pickByPlan(int parent) {
    const std::vector<int>& children = wiring_.chart().childrenOf(parent);
    std::vector<PlanStep> steps;
    for (const int child : children) {
        const Machine::Node& node = machine_.states[child];
        PlanStep& step = steps.emplace_back(PlanStep{factsOf(node.needs), {}, node.cost});
        for (const Machine::Effect& effect : node.effects) {
            if (const std::optional<std::size_t> index = wiring_.variable(effect.variable))
                step.effects.push_back({*index, effect.value, effect.adds,
                                        machine_.variables[*index].least,
                                        machine_.variables[*index].most});
        }
    }

    thoughts_.plannedFor[parent] = worldSeenBy(parent);
    const auto plan = findPlan(variables(), steps, factsOf(machine_.states[parent].goal));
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
void Brain::reconsider(std::size_t depth) {
    const std::vector<int>& active = thoughts_.states.active;
    const int parent = active[depth];
    const Picks picks = machine_.states[parent].picks;
    if (picks < Picks::Fuzzy || wiring_.chart().childrenOf(parent).empty() || thoughts_.isFinished)
        return;

    constexpr int none = Statechart::top;
    const int child = depth + 1 < active.size() ? active[depth + 1] : none;
    reasons_.clear();
    const bool hasFinished = child != none && secondsIn(child) > 0 && isDone(child);
    if (hasFinished) {
        reasons_.insert(reasons_.begin(), machine_.states[child].name + " was done");
        for (const Machine::Effect& effect : machine_.states[child].effects) {
            if (const std::optional<std::size_t> index = wiring_.variable(effect.variable))
                setVariable(*index, effect.value + (effect.adds ? thoughts_.variables[*index] : 0));
        }
    } else if (picks == Picks::Plan ? thoughts_.plannedFor[parent] == worldSeenBy(parent)
                                    : child != none) {
        return;
    } else {
        reasons_ = {"The variables changed"};
    }

    const int next = pickChild(parent).value_or(none);
    if (next == child && !hasFinished)
        return;
    if (next != none)
        wiring_.chart().go(thoughts_.states, parent, next, hooks());
    else
        Statechart::vacate(thoughts_.states, parent, hooks());
    record();
}

std::vector<Fact> Brain::factsOf(const std::vector<Machine::Claim>& claims) const {
    std::vector<Fact> facts;
    for (const Machine::Claim& claim : claims) {
        if (const std::optional<std::size_t> index = wiring_.variable(claim.variable))
            facts.push_back({*index, claim.comparison, claim.value});
    }
    return facts;
}

/// Hashes the truth of each variable test in a state's goal and in its children's preconditions.
std::uint64_t Brain::worldSeenBy(int parent) const {
    const std::vector<double> values = variables();
    std::uint64_t hash = 1;
    const auto add = [&](const std::vector<Machine::Claim>& claims) {
        for (const Fact& fact : factsOf(claims))
            hash = combine(hash, fact.holdsIn(values) ? 1 : 0);
    };
    add(machine_.states[parent].goal);
    for (const int child : wiring_.chart().childrenOf(parent))
        add(machine_.states[child].needs);
    return hash;
}

bool Brain::isDone(int state) {
    const Machine::Node& node = machine_.states[state];
    if (node.picks == Picks::Plan && !wiring_.chart().childrenOf(state).empty())
        return allHold(factsOf(node.goal), variables());
    if (node.until.empty())
        return secondsIn(state) >= usualTurnSeconds;

    // A Done condition here would recurse for ever.
    std::vector<Condition> until = node.until;
    std::erase_if(until, [](const Condition& each) { return each.type == Condition::Type::Done; });
    const std::optional<Verdicts> verdicts = judgeAll(until, state, combine(3, state));
    if (verdicts)
        giveReasons(until, *verdicts);
    return verdicts.has_value();
}

} // namespace ember
