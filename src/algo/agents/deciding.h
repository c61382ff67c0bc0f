#pragma once

#include <optional>
#include <span>
#include <vector>

namespace ember {

/// Picks an index with a probability proportional to its weight. `fraction` is a uniform random
/// number from 0 to 1. Returns nothing if every weight is zero.
std::optional<std::size_t> drawByWeight(std::span<const double> weights, double share);

/// A fuzzy truth value: 0 at `none`, 1 at `full` and linear in between. `full` may be less than
/// `none`.
double membership(double value, double none, double full);

/// How a variable is compared with a constant.
enum class Comparison { AtLeast, Above, AtMost, Below, Equal, Unequal };

/// A test of one variable of a world state, which is an array of numbers.
struct Fact {
    std::size_t variable;
    Comparison comparison;
    double value;

    bool holdsIn(std::span<const double> world) const;
};

bool allHold(std::span<const Fact> facts, std::span<const double> world);

/// An action for goal-oriented planning: its preconditions, effects and cost.
struct PlanStep {
    struct Effect {
        std::size_t variable;
        double value;
        bool adds;
        double least; ///< The result is clamped to the variable's range.
        double most;
    };

    std::vector<Fact> needs;
    std::vector<Effect> effects;
    double cost = 1;

    void applyTo(std::vector<double>& world) const;
};

/// The planner gives up after visiting this many world states.
constexpr std::size_t mostPlannedWorlds = 2000;

/// Finds the cheapest sequence of actions that satisfies `goal`, as indices into `actions`. The
/// plan is empty if the goal is already satisfied. Returns nothing if no plan is found.
std::optional<std::vector<std::size_t>> findPlan(const std::vector<double>& world,
                                                 std::span<const PlanStep> steps,
                                                 std::span<const Fact> goal);

} // namespace ember
