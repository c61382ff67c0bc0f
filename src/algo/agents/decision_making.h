#pragma once

#include <optional>
#include <span>
#include <vector>

namespace ember::agents {

/// Picks an index with a probability proportional to its weight. `fraction` is a uniform random
/// number from 0 to 1. Returns nothing if every weight is zero.
std::optional<std::size_t> pickWeighted(std::span<const double> weights, double fraction);

/// A fuzzy truth value: 0 at `none`, 1 at `full` and linear in between. `full` may be less than
/// `none`.
double fuzzyMembership(double value, double none, double full);

/// How a variable is compared with a constant.
enum class Comparison { AtLeast, Above, AtMost, Below, Equal, NotEqual };

/// A test of one variable of a world state, which is an array of numbers.
struct WorldCondition {
    std::size_t variable;
    Comparison comparison;
    double value;

    bool isSatisfiedBy(std::span<const double> world) const;
};

bool allSatisfied(std::span<const WorldCondition> conditions, std::span<const double> world);

/// An action for goal-oriented planning: its preconditions, effects and cost.
struct PlanAction {
    struct Effect {
        std::size_t variable;
        double value;
        bool isAdditive;
        double minValue; ///< The result is clamped to the variable's range.
        double maxValue;
    };

    std::vector<WorldCondition> preconditions;
    std::vector<Effect> effects;
    double cost = 1;

    void applyTo(std::vector<double>& world) const;
};

/// The planner gives up after visiting this many world states.
constexpr std::size_t maxPlanStates = 2000;

/// Finds the cheapest sequence of actions that satisfies `goal`, as indices into `actions`. The
/// plan is empty if the goal is already satisfied. Returns nothing if no plan is found.
std::optional<std::vector<std::size_t>> findPlan(const std::vector<double>& world,
                                                 std::span<const PlanAction> actions,
                                                 std::span<const WorldCondition> goal);

} // namespace ember::agents
