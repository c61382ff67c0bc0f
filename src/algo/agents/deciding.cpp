#include "algo/agents/deciding.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>

namespace ember {

std::optional<std::size_t> drawByWeight(std::span<const double> weights, double share) {
    double left = share * std::accumulate(weights.begin(), weights.end(), 0.0);
    std::optional<std::size_t> drawn;
    for (std::size_t i = 0; i < weights.size() && left >= 0; ++i) {
        if (weights[i] > 0)
            drawn = i;
        left -= weights[i];
    }
    return drawn;
}

double membership(double value, double none, double full) {
    if (none == full)
        return value >= full ? 1 : 0;
    return std::clamp((value - none) / (full - none), 0.0, 1.0);
}

bool Fact::holdsIn(std::span<const double> world) const {
    const double own = world[variable];
    const std::array outcomes{own >= value, own > value,  own <= value,
                              own < value,  own == value, own != value};
    return outcomes.at(static_cast<std::size_t>(comparison));
}

bool allHold(std::span<const Fact> facts, std::span<const double> world) {
    return std::all_of(facts.begin(), facts.end(),
                       [&](const Fact& fact) { return fact.holdsIn(world); });
}

void PlanStep::applyTo(std::vector<double>& world) const {
    for (const Effect& effect : effects)
        world[effect.variable] = std::max(
            effect.least,
            std::min(effect.value + (effect.adds ? world[effect.variable] : 0), effect.most));
}

std::optional<std::vector<std::size_t>> findPlan(const std::vector<double>& world,
                                                 std::span<const PlanStep> steps,
                                                 std::span<const Fact> goal) {
    struct Prospect {
        std::vector<double> world;
        std::vector<std::size_t> plan;
    };

    // The multimap breaks ties in cost by the order of discovery.
    std::multimap<double, Prospect> open{{0, {world, {}}}};
    std::set<std::vector<double>> seen;
    while (!open.empty() && seen.size() < mostPlannedWorlds) {
        const auto cheapest = open.extract(open.begin());
        const Prospect& from = cheapest.mapped();
        if (allHold(goal, from.world))
            return from.plan;
        if (!seen.insert(from.world).second)
            continue;
        for (std::size_t i = 0; i < steps.size() && open.size() < 8 * mostPlannedWorlds; ++i) {
            if (!allHold(steps[i].needs, from.world))
                continue;
            Prospect next = from;
            steps[i].applyTo(next.world);
            next.plan.push_back(i);
            open.emplace(cheapest.key() + steps[i].cost, std::move(next));
        }
    }
    return std::nullopt;
}

} // namespace ember
