#include "algo/agents/decision_making.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>

namespace ember::agents {

std::optional<std::size_t> pickWeighted(std::span<const double> weights, double fraction) {
    double remaining = fraction * std::accumulate(weights.begin(), weights.end(), 0.0);
    std::optional<std::size_t> picked;
    for (std::size_t i = 0; i < weights.size() && remaining >= 0; ++i) {
        if (weights[i] > 0)
            picked = i;
        remaining -= weights[i];
    }
    return picked;
}

double fuzzyMembership(double value, double none, double full) {
    if (none == full)
        return value >= full ? 1 : 0;
    return std::clamp((value - none) / (full - none), 0.0, 1.0);
}

bool WorldCondition::isSatisfiedBy(std::span<const double> world) const {
    const double current = world[variable];
    const std::array outcomes{current >= value, current > value,  current <= value,
                              current < value,  current == value, current != value};
    return outcomes.at(static_cast<std::size_t>(comparison));
}

bool allSatisfied(std::span<const WorldCondition> conditions, std::span<const double> world) {
    return std::all_of(conditions.begin(), conditions.end(), [&](const WorldCondition& condition) {
        return condition.isSatisfiedBy(world);
    });
}

void PlanAction::applyTo(std::vector<double>& world) const {
    for (const Effect& effect : effects)
        world[effect.variable] =
            std::max(effect.minValue,
                     std::min(effect.value + (effect.isAdditive ? world[effect.variable] : 0),
                              effect.maxValue));
}

std::optional<std::vector<std::size_t>> findPlan(const std::vector<double>& world,
                                                 std::span<const PlanAction> actions,
                                                 std::span<const WorldCondition> goal) {
    struct SearchNode {
        std::vector<double> world;
        std::vector<std::size_t> plan;
    };

    // The multimap breaks ties in cost by the order of discovery.
    std::multimap<double, SearchNode> open{{0, {world, {}}}};
    std::set<std::vector<double>> seen;
    while (!open.empty() && seen.size() < maxPlanStates) {
        const auto cheapest = open.extract(open.begin());
        const SearchNode& from = cheapest.mapped();
        if (allSatisfied(goal, from.world))
            return from.plan;
        if (!seen.insert(from.world).second)
            continue;
        for (std::size_t i = 0; i < actions.size() && open.size() < 8 * maxPlanStates; ++i) {
            if (!allSatisfied(actions[i].preconditions, from.world))
                continue;
            SearchNode next = from;
            actions[i].applyTo(next.world);
            next.plan.push_back(i);
            open.emplace(cheapest.key() + actions[i].cost, std::move(next));
        }
    }
    return std::nullopt;
}

} // namespace ember::agents
