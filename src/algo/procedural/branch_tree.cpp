#include "algo/procedural/branch_tree.h"

#include "algo/geometry/surface_meshes.h"

#include <algorithm>

namespace ember::procedural {
namespace {

using PartType = BranchTree::Part::PartType;

constexpr glm::dvec3 turtleUpAxis(0, 1, 0);

/// A leaf opens while the growth front travels this fraction of the plant's length beyond it.
constexpr double leafOpeningFraction = 0.2;

/// The axis that a symbol rotates the turtle about, or zero if the symbol is not a rotation.
glm::dvec3 turtleTurnAxis(char symbol) {
    constexpr std::string_view turns = "&/+^\\-";
    const std::size_t index = turns.find(symbol);
    return index == std::string_view::npos
               ? glm::dvec3(0)
               : glm::dmat3(1)[static_cast<int>(index % 3)] * (index < 3 ? 1.0 : -1.0);
}

/// A pointed oval, folded along its rib.
void addLeafBlade(const glm::dvec3& base, const glm::dquat& rotation, double length,
                  double widthRatio, geometry::Mesh& mesh) {
    constexpr std::array<glm::dvec3, 6> outline{{{0, 0, 0},
                                                 {0.5, 0.3, -0.15},
                                                 {0.42, 0.68, -0.1},
                                                 {0, 1, 0.12},
                                                 {-0.42, 0.68, -0.1},
                                                 {-0.5, 0.3, -0.15}}};
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const glm::dvec3& point : outline)
        mesh.vertices.push_back(
            {base + rotation * (point * glm::dvec3(widthRatio, 1, widthRatio) * length),
             rotation * glm::normalize(glm::dvec3(point.x, 0, 1))});
    for (const glm::dvec3& point : outline)
        mesh.uvs.emplace_back(0.5 + point.x, 1 - point.y);
    for (std::uint32_t i = 2; i < outline.size(); ++i)
        mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
}

} // namespace

BranchTree::BranchTree(std::span<const Module> modules, const Settings& settings) {
    struct Turtle {
        int part = -1;
        glm::dquat rotation = geometry::identityRotation; ///< Relative to `part`.
        glm::dquat worldRotation = geometry::identityRotation;
        double rootDistance = 0;
        double width = 0;
    };

    std::vector<Turtle> stack{{.width = settings.width}};
    for (const Module& module : modules) {
        Turtle& turtle = stack.back();
        const double length = std::abs(module.parameterOr(settings.length));
        const std::size_t type = std::string_view("FfLK").find(module.symbol);
        if (module.symbol == '[') {
            stack.push_back(stack.back());
        } else if (module.symbol == ']' && stack.size() > 1) {
            stack.pop_back();
        } else if (module.symbol == '!') {
            turtle.width = std::abs(module.parameterOr(0.7 * turtle.width));
        } else if (module.symbol == '|' || turtleTurnAxis(module.symbol) != glm::dvec3(0)) {
            turtle.rotation *= geometry::fromEulerDegrees(
                module.symbol == '|'
                    ? glm::dvec3(0, 0, 180)
                    : turtleTurnAxis(module.symbol) * module.parameterOr(settings.angle));
        } else if (type != std::string_view::npos) {
            const glm::dvec3 down =
                glm::conjugate(turtle.worldRotation * turtle.rotation) * -turtleUpAxis;
            const glm::dquat rotation = glm::normalize(
                turtle.rotation * geometry::fromRotationVector(glm::cross(turtleUpAxis, down) *
                                                               (settings.droop * length)));
            parts.push_back({static_cast<PartType>(type), turtle.part, rotation, length,
                             turtle.width / 2, turtle.rootDistance});
            maxRadius = std::max(maxRadius, turtle.width / 2);
            if (parts.back().type <= PartType::Gap)
                turtle = {static_cast<int>(parts.size()) - 1, geometry::identityRotation,
                          turtle.worldRotation * rotation, turtle.rootDistance + length,
                          turtle.width};
            maxRootDistance = std::max(maxRootDistance, turtle.rootDistance);
        }
    }
}

PlantMeshes buildPlantMeshes(const BranchTree& tree, double growth,
                             const std::function<glm::dvec3(std::size_t)>& bendOf) {
    struct Tip {
        glm::dvec3 position;
        glm::dquat rotation;
        double radius;
    };

    const double maxRootDistance = std::max(tree.maxRootDistance, 1e-9);
    const double front = growth * (1 + leafOpeningFraction) * maxRootDistance;
    std::vector<Tip> tips;
    PlantMeshes meshes;
    for (const BranchTree::Part& part : tree.parts) {
        const Tip base = part.parent < 0
                             ? Tip{glm::dvec3(0), geometry::identityRotation, tree.maxRadius * 2}
                             : tips[part.parent];
        const double flexibility = 1 / (1 + 12 * part.radius / (tree.maxRadius + 1e-12));
        const glm::dvec3 along = base.rotation * part.rotation * turtleUpAxis;
        const double lever =
            part.type <= PartType::Gap ? part.length / maxRootDistance * flexibility : 0.15;
        const glm::dquat rotation =
            geometry::fromRotationVector(glm::cross(along, bendOf(tips.size())) * lever) *
            base.rotation * part.rotation;

        // A stem thickens from when the front passes it until the plant is fully grown.
        const double grown = std::clamp(front - part.rootDistance, 0.0, part.length);
        const auto thickened = [&](double rootDistance) {
            return std::clamp((front - rootDistance) /
                                  ((1 + leafOpeningFraction) * maxRootDistance - rootDistance),
                              0.0, 1.0);
        };
        tips.push_back({base.position + rotation * turtleUpAxis * grown, rotation,
                        part.radius * thickened(part.rootDistance + grown)});
        const double opened =
            part.length *
            glm::smoothstep(0.0, leafOpeningFraction * maxRootDistance, front - part.rootDistance);
        if (part.type == PartType::Stem && grown > 0) {
            const double baseRadius = std::min(std::max(base.radius, tips.back().radius),
                                               1.3 * part.radius * thickened(part.rootDistance));
            const std::array<geometry::TubeRing, 2> rings{
                {{base.position - rotation * turtleUpAxis * (baseRadius / 3), baseRadius},
                 {tips.back().position, tips.back().radius}}};
            geometry::addTube(rings, part.radius > tree.maxRadius / 4 ? 8 : 4, meshes.wood);
        } else if (part.type == PartType::Leaf && opened > 0) {
            addLeafBlade(base.position, rotation, opened, 0.55, meshes.leaves);
        }
        for (int petal = 0; part.type == PartType::Flower && opened > 0 && petal < 6; ++petal)
            addLeafBlade(base.position,
                         rotation * geometry::fromEulerDegrees(
                                        {20 + 50 * opened / part.length, 60 * petal, 0}),
                         opened, 0.7, meshes.petals);
    }
    return meshes;
}

} // namespace ember::procedural
