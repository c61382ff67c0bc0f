#pragma once

#include "algo/geometry/mesh.h"
#include "algo/geometry/rotation.h"
#include "algo/procedural/grammar.h"

namespace ember {

/// A plant as a tree of parts, parents first.
struct Habit {
    struct Part {
        enum class Sort { Stem, Gap, Leaf, Flower };

        Sort sort;
        int parent;      ///< The part at whose tip it starts; −1 for the root.
        glm::dquat turn; ///< From its parent's axes. It grows along its own Y.
        double length;
        double radius;
        double from; ///< Metres along the plant from the root to its start.
    };

    struct Style {
        double angle = 25;
        double length = 0.2;
        double width = 0.03;
        double droop = 0; ///< Radians a metre by which a level stem bends down.
    };

    /// By a turtle that starts at the origin, heading up.
    Habit(std::span<const Module> modules, const Style& style);

    std::vector<Part> parts;
    double reach = 0; ///< From the root to the furthest tip, along the plant.
    double thickest = 0;
};

struct PlantMeshes {
    Mesh wood;
    Mesh leaves;
    Mesh petals;
};

/// Growth runs out from the root as a front, so it never jumps, whatever the rules. `bendOf` gives
/// a part's bend in the wind as a rotation vector in the plant's space, for each metre of a thin
/// twig.
PlantMeshes meshesOf(const Habit& habit, double growth,
                     const std::function<glm::dvec3(std::size_t part)>& bendOf);

} // namespace ember
