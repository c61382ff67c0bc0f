#pragma once

#include "algo/procedural/branch_tree.h"
#include "model/document.h"
#include "sim/surface_settings.h"

namespace ember::nature {

/// The settings of an L-system plant. `plant.cpp` describes each member.
struct Plant : procedural::BranchTree::Settings {
    std::string rules = "F";
    std::int64_t generations = 4;
    std::int64_t seed = 0;
    double growth = 1;
    double sway = 1;
    image::Color woodColor{0.38, 0.27, 0.18, 1};
    image::Color leafColor{0.33, 0.58, 0.22, 1};
    image::Color flowerColor{1, 0.75, 0.82, 1};
    sim::MaterialSettings material; ///< Of the leaves and petals.
    sim::MaterialSettings bark;
};

/// A plant's branches, and the number of generations that fitted within the limits.
struct GrownPlant {
    procedural::BranchTree tree;
    int generations;
};

std::uint64_t plantSeed(const model::Document& document, const model::Object& object);

/// Derives the plant's L-system and interprets it as branches. The result is memoized.
std::shared_ptr<const GrownPlant> growPlant(const Plant& plant, std::uint64_t seed);

} // namespace ember::nature
