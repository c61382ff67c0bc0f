#include "kinds/nature/nature.h"

#include "algo/noise/noise.h"
#include "core/memo.h"
#include "core/random.h"
#include "kinds/nature/plant.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

namespace ember {
namespace {

class PlantBehaviour : public Behaviour {
public:
    bool feels(const Object& /*object*/, Influence influence) const override {
        return influence == Influence::Force;
    }

    /// A plant has no state: it leans with the current wind force, and each part flutters about
    /// that lean.
    void present(const Moment& moment, FrameObject& shown) const override {
        constexpr double bendPerPush = 0.35;
        constexpr double mostBend = 4;
        const auto plant = moment.object.settingsAt<Plant>(moment.time);
        const std::uint64_t seed = plantSeed(moment.document, moment.object);
        const std::shared_ptr<const Sprouted> sprouted = sprout(plant, seed);
        const Habit& habit = sprouted->habit;

        const Motion crown{transformPoint(shown.pose.matrix, {0, habit.reach / 2, 0}),
                           glm::dvec3(0)};
        const glm::dvec3 push = pullsOn(surroundingsAt(moment, std::array{Influence::Force}).fields,
                                        {&crown, 1}, 1, seed)
                                    .front()
                                    .push;
        const double strength = std::min(glm::length(push) * bendPerPush * plant.sway, mostBend);
        const glm::dvec3 way =
            glm::conjugate(shown.pose.orientation) * directionOf(push, glm::dvec3(0));
        const Age slow = moment.age(0.7);
        const Age quick = moment.age(2.5);
        PlantMeshes meshes = meshesOf(habit, plant.growth, [&](std::size_t part) {
            if (!(strength > 0))
                return glm::dvec3(0);
            const bool isLeaf = habit.parts[part].sort > Habit::Part::Sort::Gap;
            const double flutter = fractalNoise(isLeaf ? quick : slow,
                                                combine(seed, isLeaf ? part : part / 16), 2, 0.5);
            return (way * (1 + 2 * flutter) + glm::cross(way, {0, 1, 0}) * flutter) * strength;
        });

        for (const auto& [mesh, color] : {std::pair(&meshes.wood, plant.woodColor),
                                          {&meshes.leaves, plant.leafColor},
                                          {&meshes.petals, plant.flowerColor}}) {
            if (!mesh->indices.empty())
                shown.surfaces.push_back({std::make_shared<const Mesh>(std::move(*mesh)),
                                          shown.pose.matrix, toPremultipliedLinear(color)});
        }
    }
};

Properties plantProperties() {
    using namespace table;
    using Style = Habit::Style;
    return properties<Plant>({
        code("rules", &Plant::rules, checkGrammar)
            .section("Rules")
            .keywords("grammar, productions, premise")
            .help("The L-system that grows the plant. Give the axiom first, and then one rule per "
                  "line, such as `A(x) : x > 1 -> F(x) [ + A(x / 2) ]`."),
        integer("generations", &Plant::generations)
            .within(0, 64)
            .dragStep(0.03)
            .keywords("iterations, depth")
            .help("The number of times that the rules are applied. More generations give a more "
                  "complex plant."),
        seed("seed", &Plant::seed)
            .keywords("random")
            .help("Change the seed for a different plant from the same rules."),
        number("angle", &Style::angle)
            .in<Plant>()
            .unit("°")
            .within(-360, 360)
            .dragStep(0.2)
            .keyable()
            .keywords("branch angle")
            .help("The default angle for a turn symbol that has no parameter."),
        number("length", &Style::length)
            .in<Plant>()
            .unit("m")
            .within(0, 100)
            .dragStep(0.002)
            .keyable()
            .keywords("step size")
            .help("The default length for a stem, leaf or petal that has no parameter."),
        number("width", &Style::width)
            .in<Plant>()
            .unit("m")
            .within(0, 100)
            .dragStep(0.001)
            .keyable()
            .keywords("thickness, trunk")
            .help("The width of the first stem."),
        number("droop", &Style::droop)
            .in<Plant>()
            .within(-20, 20)
            .keyable()
            .keywords("gravity, tropism")
            .help("Bends the stems downwards. Negative values bend them upwards."),
        number("growth", &Plant::growth)
            .section("Life")
            .within(0, 1)
            .dragStep(0.003)
            .keyable()
            .keywords("age, reveal")
            .help("Key this from 0 to 1 to grow the plant out from its root."),
        number("sway", &Plant::sway)
            .within(0, 100)
            .keyable()
            .keywords("flexibility")
            .help("Sets how far the plant bends in the scene's wind."),
        color("wood_color", &Plant::woodColor)
            .label("Stem colour")
            .keyable()
            .keywords("wood, bark")
            .help("The colour of the trunk and stems."),
        color("leaf_color", &Plant::leafColor)
            .label("Leaf colour")
            .keyable()
            .keywords("foliage")
            .help("The colour of the leaves."),
        color("flower_color", &Plant::flowerColor)
            .label("Flower colour")
            .keyable()
            .keywords("blossom")
            .help("The colour of the flowers' petals."),
    });
}

std::vector<Starter> plantStarters() {
    const auto starter = [](const char* label, const char* icon, int generations,
                            Habit::Style style, const char* rules, bool isGreen) {
        Plant plant;
        static_cast<Habit::Style&>(plant) = style;
        plant.generations = generations;
        plant.rules = rules;
        plant.sway = 2;
        plant.woodColor = isGreen ? Color(0.3, 0.48, 0.2, 1) : plant.woodColor;
        return Starter{label, icon, plant};
    };
    return {
        starter("Tree", "tree", 8, {32, 0.2, 0.22, -0.05},
                "F(0.5) A(0.75, 0.2)\n"
                "A(l, w) -> !(w) F(l) C(l) [ &(12) A(l * 0.82, w * 0.72) ] /(150) [ &(35 + 20 * "
                "random) A(l * 0.75, w * 0.58) ] @ 2\n"
                "A(l, w) -> !(w) F(l) C(l) [ & A(l * 0.78, w * 0.6) ] /(125) [ & A(l * 0.74, w * "
                "0.6) ] /(115) [ &(42) A(l * 0.7, w * 0.55) ]\n"
                "C(l) : l < 0.3 -> [ &(60) L ] /(140) [ &(70) L ] /(140) [ &(50) L ]\n"
                "C(l) : l >= 0.3 -> /(80 + 60 * random)\n",
                false),
        starter(
            "Bush", "tree", 6, {26, 0.09, 0.04, 0.1},
            "A\n"
            "A -> ! [ & B A ] /(110) [ &(34) B A ] /(125) [ &(18) B A ] @ 3\n"
            "A -> ! [ & B A ] /(170) [ &(40) B A ] /(90) [ & F F K(0.045) ]\n"
            "B -> F [ ^(60) L(0.13) ] [ &(60) L(0.13) ] F [ +(70) L(0.13) ] [ -(70) L(0.13) ]\n",
            false),
        starter("Fern", "fern", 22, {70, 0.05, 0.012, 1.5},
                "R(7)\n"
                "R(n) : n > 0 -> [ &(12 + 4 * n) F(0.15) A(0.075) ] /(137.5) R(n - 1)\n"
                "A(l) -> F(l) [ !(0.003) + P(l * 0.6) ] [ !(0.003) - P(l * 0.6) ] A(l * 0.9)\n"
                "P(l) : l > 0.012 -> F(l * 0.6) [ + L(l) ] [ - L(l) ] P(l * 0.85)\n",
                true),
        starter("Flower", "flower", 8, {35, 0.1, 0.014, -0.8},
                "A(5)\n"
                "A(n) : n > 2 -> F(0.13) [ &(55) L(0.2) ] /(137.5) A(n - 1)\n"
                "A(n) : n > 0 & n <= 2 -> F [ ! & F F F(0.1 * random) K(0.08) ] /(137.5) A(n - 1)\n"
                "A(n) : n = 0 -> ! F F K\n",
                true),
    };
}

} // namespace

const Kind& plantKind() {
    static const Kind kind =
        makeKind<Plant>("plant", "A plant that is grown by the rules of an L-system.",
                        plantProperties())
            .doing<PlantBehaviour>()
            .offering(plantStarters(), "Nature");
    return kind;
}

std::uint64_t plantSeed(const Document& document, const Object& object) {
    return KeyedRandom(document.settings().seed, object.id, object.stored<Plant>().seed).key();
}

std::shared_ptr<const Sprouted> sprout(const Plant& plant, std::uint64_t seed) {
    const Habit::Style& style = plant;
    const auto derived =
        remembered<Derivation, 32>(std::tuple(plant.rules, plant.generations, seed), [&] {
            return Grammar(plant.rules).derive(static_cast<int>(plant.generations), seed);
        });
    return remembered<Sprouted, 32>(std::pair(derived, Hasher().value(style).result()), [&] {
        return Sprouted{Habit(derived->modules, style), derived->generations};
    });
}

} // namespace ember
