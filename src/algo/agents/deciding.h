#pragma once

#include <optional>
#include <span>
#include <vector>

namespace ember {

/// An index drawn in proportion to the weights, by a `share` from 0 to 1. Nothing if all are zero.
std::optional<std::size_t> drawByWeight(std::span<const double> weights, double share);

/// Fuzzy truth: 0 at `none`, 1 at `full` and straight between. `full` may be the lower.
double membership(double value, double none, double full);

enum class Comparison { AtLeast, Above, AtMost, Below, Equal, Unequal };

/// A claim about one of the numbers that make up a world.
struct Fact {
    std::size_t variable;
    Comparison comparison;
    double value;

    bool holdsIn(std::span<const double> world) const;
};

bool allHold(std::span<const Fact> facts, std::span<const double> world);

struct PlanStep {
    struct Effect {
        std::size_t variable;
        double value;
        bool adds;
        double least; ///< The variable's own limits.
        double most;
    };

    std::vector<Fact> needs;
    std::vector<Effect> effects;
    double cost = 1;

    void applyTo(std::vector<double>& world) const;
};

/// A search gives up after it has looked at so many worlds.
constexpr std::size_t mostPlannedWorlds = 2000;

/// The cheapest steps that make the goal hold; none if it holds already. Nothing if none is found.
std::optional<std::vector<std::size_t>> findPlan(const std::vector<double>& world,
                                                 std::span<const PlanStep> steps,
                                                 std::span<const Fact> goal);

} // namespace ember
