#include "kinds/nature/nature.h"

#include "algo/noise/noise.h"
#include "core/memoize.h"
#include "core/random.h"
#include "kinds/nature/plant.h"
#include "model/property_table.h"
#include "sim/capabilities.h"
#include "sim/surface_style.h"

namespace ember::nature {
namespace {

class PlantBehaviour : public sim::Behaviour {
public:
    bool receives(const model::Object& /*object*/, sim::InfluenceType influence) const override {
        return influence == sim::InfluenceType::Force;
    }

    /// A plant has no state: it leans with the current wind force, and each part flutters about
    /// that lean.
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        constexpr double bendPerAcceleration = 0.35;
        constexpr double maxBend = 4;
        const auto plant = context.object.settingsAt<Plant>(context.time);
        const std::uint64_t seed = plantSeed(context.document, context.object);
        const std::shared_ptr<const GrownPlant> grown = growPlant(plant, seed);
        const procedural::BranchTree& tree = grown->tree;

        const dynamics::KinematicState crown{
            geometry::transformPoint(frameObject.pose.matrix, {0, tree.maxRootDistance / 2, 0}),
            glm::dvec3(0)};
        const glm::dvec3 acceleration =
            sim::sampleForceFields(
                sim::influencesAt(context, std::array{sim::InfluenceType::Force}).fields,
                {&crown, 1}, 1, seed)
                .front()
                .acceleration;
        const double strength =
            std::min(glm::length(acceleration) * bendPerAcceleration * plant.sway, maxBend);
        const glm::dvec3 direction = glm::conjugate(frameObject.pose.orientation) *
                                     geometry::normalizeOr(acceleration, glm::dvec3(0));
        const CyclePhase slow = context.cyclePhase(0.7);
        const CyclePhase quick = context.cyclePhase(2.5);
        const auto bendOf = [&](std::size_t part) {
            if (!(strength > 0))
                return glm::dvec3(0);
            const bool isLeaf = tree.parts[part].type > procedural::BranchTree::Part::PartType::Gap;
            const double flutter = noise::fractalNoise(
                isLeaf ? quick : slow, hashCombine(seed, isLeaf ? part : part / 16), 2, 0.5);
            return (direction * (1 + 2 * flutter) + glm::cross(direction, {0, 1, 0}) * flutter) *
                   strength;
        };

        // A plant that is not in the wind keeps its meshes from frame to frame.
        const auto build = [&] {
            procedural::PlantMeshes built =
                procedural::buildPlantMeshes(tree, plant.growth, bendOf);
            const auto share = [](geometry::Mesh& mesh) {
                return std::make_shared<const geometry::Mesh>(std::move(mesh));
            };
            return std::array{share(built.wood), share(built.leaves), share(built.petals)};
        };
        const auto [wood, leaves, flowers] = strength > 0
                                                 ? build()
                                                 : *memoize<std::array<geometry::MeshPtr, 3>, 32>(
                                                       std::pair(grown, plant.growth), build);

        sim::MaterialSettings petals = plant.material;
        petals.texture.clear();
        const auto add = [&](const geometry::MeshPtr& mesh, const image::Color& color,
                             const sim::MaterialSettings& material) {
            if (!mesh->indices.empty())
                sim::SurfaceStyle(material, context.document.assets())
                    .addSurfaces(
                        {mesh, frameObject.pose.matrix, image::toPremultipliedLinear(color)},
                        frameObject.surfaces);
        };
        add(wood, plant.woodColor, plant.bark);
        add(leaves, plant.leafColor, plant.material);
        add(flowers, plant.flowerColor, petals);
    }
};

model::Properties plantProperties() {
    using namespace model::table;
    using Style = procedural::BranchTree::Settings;
    PropertyTable<Plant> lines{
        code("rules", &Plant::rules, procedural::checkLSystem)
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
    };
    PropertyTable<sim::MaterialSettings> leaves = sim::materialSettingsTable();
    leaves.front()
        .section("Leaf material")
        .help("An image for each leaf, with its stalk at the bottom. The leaf colour tints it.");
    appendProperties(lines, &Plant::material, leaves);
    lines.push_back(group("bark", &Plant::bark, sim::materialSettingsTable())
                        .section("Bark material")
                        .folded()
                        .appearanceOnly()
                        .help("The material of the stems."));
    return properties(lines);
}

std::vector<model::ObjectTemplate> plantTemplates() {
    const auto makeTemplate = [](const char* label, const char* icon, int generations,
                                 procedural::BranchTree::Settings style, const char* rules,
                                 bool isGreen) {
        Plant plant;
        static_cast<procedural::BranchTree::Settings&>(plant) = style;
        plant.generations = generations;
        plant.rules = rules;
        plant.sway = 2;
        plant.material.translucency = 0.6;
        plant.woodColor = isGreen ? image::Color(0.3, 0.48, 0.2, 1) : plant.woodColor;
        return model::ObjectTemplate{label, icon, plant};
    };
    return {
        makeTemplate(
            "Tree", "tree", 8, {32, 0.2, 0.22, -0.05},
            "F(0.5) A(0.75, 0.2)\n"
            "A(l, w) -> !(w) F(l) C(l) [ &(12) A(l * 0.82, w * 0.72) ] /(150) [ &(35 + 20 * "
            "random) A(l * 0.75, w * 0.58) ] @ 2\n"
            "A(l, w) -> !(w) F(l) C(l) [ & A(l * 0.78, w * 0.6) ] /(125) [ & A(l * 0.74, w * "
            "0.6) ] /(115) [ &(42) A(l * 0.7, w * 0.55) ]\n"
            "C(l) : l < 0.3 -> [ &(60) L ] /(140) [ &(70) L ] /(140) [ &(50) L ]\n"
            "C(l) : l >= 0.3 -> /(80 + 60 * random)\n",
            false),
        makeTemplate(
            "Bush", "tree", 6, {26, 0.09, 0.04, 0.1},
            "A\n"
            "A -> ! [ & B A ] /(110) [ &(34) B A ] /(125) [ &(18) B A ] @ 3\n"
            "A -> ! [ & B A ] /(170) [ &(40) B A ] /(90) [ & F F K(0.045) ]\n"
            "B -> F [ ^(60) L(0.13) ] [ &(60) L(0.13) ] F [ +(70) L(0.13) ] [ -(70) L(0.13) ]\n",
            false),
        makeTemplate("Fern", "fern", 22, {70, 0.05, 0.012, 1.5},
                     "R(7)\n"
                     "R(n) : n > 0 -> [ &(12 + 4 * n) F(0.15) A(0.075) ] /(137.5) R(n - 1)\n"
                     "A(l) -> F(l) [ !(0.003) + P(l * 0.6) ] [ !(0.003) - P(l * 0.6) ] A(l * 0.9)\n"
                     "P(l) : l > 0.012 -> F(l * 0.6) [ + L(l) ] [ - L(l) ] P(l * 0.85)\n",
                     true),
        makeTemplate(
            "Flower", "flower", 8, {35, 0.1, 0.014, -0.8},
            "A(5)\n"
            "A(n) : n > 2 -> F(0.13) [ &(55) L(0.2) ] /(137.5) A(n - 1)\n"
            "A(n) : n > 0 & n <= 2 -> F [ ! & F F F(0.1 * random) K(0.08) ] /(137.5) A(n - 1)\n"
            "A(n) : n = 0 -> ! F F K\n",
            true),
    };
}

} // namespace

const model::Kind& plantKind() {
    static const model::Kind kind =
        model::makeKind<Plant>("plant", "A plant that is grown by the rules of an L-system.",
                               plantProperties())
            .withBehaviour<PlantBehaviour>()
            .withRoles({model::ObjectRole::Surface})
            .withTemplates(plantTemplates(), "Nature");
    return kind;
}

std::uint64_t plantSeed(const model::Document& document, const model::Object& object) {
    return KeyedRandom(document.seed(), object.id, object.stored<Plant>().seed).key();
}

std::shared_ptr<const GrownPlant> growPlant(const Plant& plant, std::uint64_t seed) {
    const procedural::BranchTree::Settings& style = plant;
    const auto derived =
        memoize<procedural::Derivation, 32>(std::tuple(plant.rules, plant.generations, seed), [&] {
            return procedural::LSystem(plant.rules)
                .derive(static_cast<int>(plant.generations), seed);
        });
    return memoize<GrownPlant, 32>(std::pair(derived, Hasher().value(style).result()), [&] {
        return GrownPlant{procedural::BranchTree(derived->modules, style), derived->generations};
    });
}

} // namespace ember::nature
