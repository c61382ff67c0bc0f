#pragma once

#include "algo/procedural/turtle.h"
#include "model/document.h"

namespace ember {

/// The settings of an L-system plant. `plant.cpp` describes each member.
struct Plant : Habit::Style {
    std::string rules = "F";
    std::int64_t generations = 4;
    std::int64_t seed = 0;
    double growth = 1;
    double sway = 1;
    Color woodColor{0.38, 0.27, 0.18, 1};
    Color leafColor{0.33, 0.58, 0.22, 1};
    Color flowerColor{1, 0.75, 0.82, 1};
};

/// A plant's branches, and the number of generations that fitted within the limits.
struct Sprouted {
    Habit habit;
    int generations;
};

std::uint64_t plantSeed(const Document& document, const Object& object);

/// Derives the plant's L-system and interprets it as branches. The result is memoized.
std::shared_ptr<const Sprouted> sprout(const Plant& plant, std::uint64_t seed);

} // namespace ember
