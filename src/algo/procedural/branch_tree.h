#pragma once

#include "algo/geometry/mesh.h"
#include "algo/geometry/rotation.h"
#include "algo/procedural/l_system.h"

namespace ember::procedural {

/// A plant as a tree of parts, parents first.
struct BranchTree {
    struct Part {
        enum class PartType { Stem, Gap, Leaf, Flower };

        PartType type;
        int parent;          ///< The part whose tip this part starts at, or −1 for the root.
        glm::dquat rotation; ///< Relative to the parent. The part grows along its local Y.
        double length;
        double radius;
        double rootDistance; ///< Metres along the plant from the root to the part's base.
    };

    /// Defaults for modules that have no parameter, and the effect of gravity.
    struct Settings {
        double angle = 25;
        double length = 0.2;
        double width = 0.03;
        double droop = 0; ///< Radians per metre by which a horizontal stem bends down.
    };

    /// Interprets L-system modules with a turtle that starts at the origin, heading up.
    BranchTree(std::span<const Module> modules, const Settings& settings);

    std::vector<Part> parts;
    double maxRootDistance = 0; ///< From the root to the furthest tip, along the plant.
    double maxRadius = 0;
};

/// A plant's geometry, with one mesh per material.
struct PlantMeshes {
    geometry::Mesh wood;
    geometry::Mesh leaves;
    geometry::Mesh petals;
};

/// Builds a plant's meshes at a `growth` from 0 to 1. Growth spreads from the root as a front, so
/// it is continuous whatever the rules. `bendOf` gives a part's bend in the wind, as a rotation
/// vector in the plant's space per metre of thin twig.
PlantMeshes buildPlantMeshes(const BranchTree& tree, double growth,
                             const std::function<glm::dvec3(std::size_t part)>& bendOf);

} // namespace ember::procedural
