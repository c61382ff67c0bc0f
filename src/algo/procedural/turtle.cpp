#include "algo/procedural/turtle.h"

#include "algo/geometry/sheets.h"

#include <algorithm>

namespace ember {
namespace {

using Sort = Habit::Part::Sort;

constexpr glm::dvec3 upwards(0, 1, 0);

/// A leaf opens while the growth front travels this fraction of the plant's length beyond it.
constexpr double openingShare = 0.2;

/// The axis that a symbol rotates the turtle about, or zero if the symbol is not a rotation.
glm::dvec3 axisOf(char symbol) {
    constexpr std::string_view turns = "&/+^\\-";
    const std::size_t index = turns.find(symbol);
    return index == std::string_view::npos
               ? glm::dvec3(0)
               : glm::dmat3(1)[static_cast<int>(index % 3)] * (index < 3 ? 1.0 : -1.0);
}

/// A pointed oval, folded along its rib.
void addBlade(const glm::dvec3& base, const glm::dquat& turn, double length, double breadth,
              Mesh& mesh) {
    constexpr std::array<glm::dvec3, 6> outline{{{0, 0, 0},
                                                 {0.5, 0.3, -0.15},
                                                 {0.42, 0.68, -0.1},
                                                 {0, 1, 0.12},
                                                 {-0.42, 0.68, -0.1},
                                                 {-0.5, 0.3, -0.15}}};
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const glm::dvec3& point : outline)
        mesh.vertices.push_back({base + turn * (point * glm::dvec3(breadth, 1, breadth) * length),
                                 turn * glm::normalize(glm::dvec3(point.x, 0, 1))});
    for (std::uint32_t i = 2; i < outline.size(); ++i)
        mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
}

} // namespace

Habit::Habit(std::span<const Module> modules, const Style& style) {
    struct Turtle {
        int part = -1;
        glm::dquat turn = noRotation; ///< Relative to `part`.
        glm::dquat whole = noRotation;
        double from = 0;
        double width = 0;
    };

    std::vector<Turtle> stack{{.width = style.width}};
    for (const Module& module : modules) {
        Turtle& turtle = stack.back();
        const double length = std::abs(module.parameterOr(style.length));
        const std::size_t sort = std::string_view("FfLK").find(module.symbol);
        if (module.symbol == '[') {
            stack.push_back(stack.back());
        } else if (module.symbol == ']' && stack.size() > 1) {
            stack.pop_back();
        } else if (module.symbol == '!') {
            turtle.width = std::abs(module.parameterOr(0.7 * turtle.width));
        } else if (module.symbol == '|' || axisOf(module.symbol) != glm::dvec3(0)) {
            turtle.turn *= fromEulerDegrees(
                module.symbol == '|' ? glm::dvec3(0, 0, 180)
                                     : axisOf(module.symbol) * module.parameterOr(style.angle));
        } else if (sort != std::string_view::npos) {
            const glm::dvec3 down = glm::conjugate(turtle.whole * turtle.turn) * -upwards;
            const glm::dquat turn =
                glm::normalize(turtle.turn * fromRotationVector(glm::cross(upwards, down) *
                                                                (style.droop * length)));
            parts.push_back({static_cast<Sort>(sort), turtle.part, turn, length, turtle.width / 2,
                             turtle.from});
            thickest = std::max(thickest, turtle.width / 2);
            if (parts.back().sort <= Sort::Gap)
                turtle = {static_cast<int>(parts.size()) - 1, noRotation, turtle.whole * turn,
                          turtle.from + length, turtle.width};
            reach = std::max(reach, turtle.from);
        }
    }
}

PlantMeshes meshesOf(const Habit& habit, double growth,
                     const std::function<glm::dvec3(std::size_t)>& bendOf) {
    struct Tip {
        glm::dvec3 place;
        glm::dquat turn;
        double radius;
    };

    const double reach = std::max(habit.reach, 1e-9);
    const double front = growth * (1 + openingShare) * reach;
    std::vector<Tip> tips;
    PlantMeshes meshes;
    for (const Habit::Part& part : habit.parts) {
        const Tip base = part.parent < 0 ? Tip{glm::dvec3(0), noRotation, habit.thickest * 2}
                                         : tips[part.parent];
        const double suppleness = 1 / (1 + 12 * part.radius / (habit.thickest + 1e-12));
        const glm::dvec3 along = base.turn * part.turn * upwards;
        const double lever = part.sort <= Sort::Gap ? part.length / reach * suppleness : 0.15;
        const glm::dquat turn = fromRotationVector(glm::cross(along, bendOf(tips.size())) * lever) *
                                base.turn * part.turn;

        // A stem thickens from when the front passes it until the plant is fully grown.
        const double grown = std::clamp(front - part.from, 0.0, part.length);
        const auto thickened = [&](double from) {
            return std::clamp((front - from) / ((1 + openingShare) * reach - from), 0.0, 1.0);
        };
        tips.push_back({base.place + turn * upwards * grown, turn,
                        part.radius * thickened(part.from + grown)});
        const double opened =
            part.length * glm::smoothstep(0.0, openingShare * reach, front - part.from);
        if (part.sort == Sort::Stem && grown > 0) {
            const double foot = std::min(std::max(base.radius, tips.back().radius),
                                         1.3 * part.radius * thickened(part.from));
            const std::array<TubeRing, 2> rings{{{base.place - turn * upwards * (foot / 3), foot},
                                                 {tips.back().place, tips.back().radius}}};
            addTube(rings, part.radius > habit.thickest / 4 ? 8 : 4, meshes.wood);
        } else if (part.sort == Sort::Leaf && opened > 0) {
            addBlade(base.place, turn, opened, 0.55, meshes.leaves);
        }
        for (int petal = 0; part.sort == Sort::Flower && opened > 0 && petal < 6; ++petal)
            addBlade(base.place,
                     turn * fromEulerDegrees({20 + 50 * opened / part.length, 60 * petal, 0}),
                     opened, 0.7, meshes.petals);
    }
    return meshes;
}

} // namespace ember
