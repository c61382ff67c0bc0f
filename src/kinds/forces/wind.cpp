#include "kinds/forces/force_settings.h"

#include "algo/noise/noise.h"

namespace ember::forces {
namespace {

/// The sideways strength of gusts, as a fraction of their strength along the wind.
constexpr double lateralGustFraction = 0.4;

/// Smooth noise. Each component varies within ±1, about once per cycle of `phase`.
glm::dvec3 gustAt(CyclePhase phase, std::uint64_t seed) {
    glm::dvec3 gust;
    for (int axis = 0; axis < 3; ++axis)
        gust[axis] =
            glm::clamp(2 * noise::fractalNoise(phase, hashCombine(seed, axis), 2, 0.5), -1.0, 1.0);
    return gust;
}

class WindBehaviour : public ForceBehaviour<Wind> {
    void apply(const Wind& wind, const ForceContext& forceContext) const override {
        const glm::dvec3 gust =
            gustAt(forceContext.cyclePhase(wind.gustRate), forceContext.seed(wind.seed)) *
            wind.gusts;
        const glm::dvec3 across =
            geometry::perpendicularTo(geometry::normalizeOr(wind.velocity, {1, 0, 0})) *
            glm::length(wind.velocity);
        const glm::dvec3 over = glm::cross(geometry::normalizeOr(wind.velocity, {1, 0, 0}), across);
        const glm::dvec3 air =
            wind.velocity * (1 + gust.x) + (across * gust.y + over * gust.z) * lateralGustFraction;

        const sim::ForceSample sample{air * wind.airDrag, static_cast<float>(wind.airDrag)};
        forceContext.addLocalField(
            sim::makeForceField([sample](const sim::FieldQuery&, std::size_t) { return sample; }));
    }
};

class WindGridBehaviour : public ForceBehaviour<WindGrid> {
    void apply(const WindGrid& grid, const ForceContext& forceContext) const override {
        const auto cells = static_cast<int>(grid.cells);
        const auto airDrag = static_cast<float>(grid.airDrag);
        const glm::vec3 extent = grid.extent;
        forceContext.addLocalField(sim::makeForceField(
            [=, winds = windGridVelocities(grid, forceContext, forceContext.seed(grid.seed))](
                const sim::FieldQuery& query, std::size_t i) {
                const glm::vec3 offset = query.states.position.at(i) / extent;
                if (!glm::all(glm::lessThanEqual(glm::abs(offset), glm::vec3(0.5))))
                    return sim::ForceSample{};
                const glm::vec3 position = (offset + 0.5F) * static_cast<float>(cells);
                return sim::ForceSample{trilinear(winds, cells, position) * airDrag, airDrag};
            }));
    }
};

constexpr const char* airDragHelp = "The rate at which particles take on the air's velocity.";
constexpr const char* gustSeedHelp = "Change the seed for a different pattern of gusts.";

} // namespace

std::vector<glm::vec3> windGridVelocities(const WindGrid& grid, const sim::EvalContext& context,
                                          std::uint64_t seed) {
    const std::int64_t side = grid.cells + 1;
    std::vector<glm::vec3> winds;
    for (std::int64_t corner = 0; corner < side * side * side; ++corner)
        winds.emplace_back(grid.velocity +
                           gustAt(context.cyclePhase(grid.changeRate), hashCombine(seed, corner)) *
                               grid.noise);
    return winds;
}

glm::vec3 trilinear(const std::vector<glm::vec3>& corners, int cells, const glm::vec3& position) {
    const glm::ivec3 cell = glm::min(glm::ivec3(position), cells - 1);
    const glm::vec3 fraction = position - glm::vec3(cell);
    const auto onEdge = [&](int y, int z) {
        const int first = cell.x + (cells + 1) * (cell.y + y + (cells + 1) * (cell.z + z));
        return glm::mix(corners[first], corners[first + 1], fraction.x);
    };
    const auto onFace = [&](int z) { return glm::mix(onEdge(0, z), onEdge(1, z), fraction.y); };
    return glm::mix(onFace(0), onFace(1), fraction.z);
}

const model::Kind& windKind() {
    using namespace model::table;
    static const model::Kind kind = makeForce<Wind, WindBehaviour>(
        "wind", "Moving air that is the same everywhere, with gusts.",
        {
            vector("velocity", &Wind::velocity)
                .section("Wind")
                .unit("m/s")
                .dragStep(0.02)
                .keyable()
                .keywords("speed, direction, strength")
                .help("The velocity of the air between gusts, in the object's local axes."),
            number("grip", &Wind::airDrag)
                .label("Air drag")
                .unit("/s")
                .atLeast(0)
                .keyable()
                .keywords("air resistance, influence")
                .help(airDragHelp),
            number("gusts", &Wind::gusts)
                .label("Gust strength")
                .within(0, 10)
                .keyable()
                .keywords("turbulence, noise")
                .help("The amount that gusts vary the wind by. At 1, the speed ranges from calm to "
                      "double."),
            number("gust_rate", &Wind::gustRate)
                .label("Gust frequency")
                .unit("/s")
                .within(0, 100)
                .isFrequency()
                .keywords("pulse")
                .help("The approximate number of gusts each second."),
            seed("seed", &Wind::seed).label("Random seed").help(gustSeedHelp),
        },
        {{"Wind", "wind", Wind{}, {-3, 1, 0}}});
    return kind;
}

const model::Kind& windGridKind() {
    using namespace model::table;
    static const model::Kind kind = makeForce<WindGrid, WindGridBehaviour>(
        "wind_grid", "A box of wind whose gusts vary from place to place, on a grid.",
        {
            vector("velocity", &WindGrid::velocity)
                .section("Wind grid")
                .unit("m/s")
                .dragStep(0.02)
                .keyable()
                .keywords("speed, direction, strength")
                .help("The average velocity of the air, in the object's local axes."),
            number("noise", &WindGrid::noise)
                .label("Gust strength")
                .unit("m/s")
                .atLeast(0)
                .dragStep(0.02)
                .keyable()
                .keywords("turbulence")
                .help("The most that the wind at a grid point differs from the average velocity, "
                      "along each axis."),
            number("grip", &WindGrid::airDrag)
                .label("Air drag")
                .unit("/s")
                .atLeast(0)
                .keyable()
                .keywords("air resistance, influence")
                .help(airDragHelp),
            vector("extent", &WindGrid::extent)
                .label("Size")
                .unit("m")
                .atLeast(0.001)
                .keyable()
                .keywords("bounds, dimensions")
                .help("The full size of the box. There is no wind outside it."),
            integer("cells", &WindGrid::cells)
                .label("Resolution")
                .within(1, 24)
                .keywords("vector field")
                .help("The number of cells along each side. The wind in a cell is interpolated "
                      "from its eight corners."),
            number("change_rate", &WindGrid::changeRate)
                .label("Gust frequency")
                .unit("/s")
                .within(0, 100)
                .isFrequency()
                .keywords("evolution")
                .help("The approximate number of times each second that the wind at a grid point "
                      "changes. At 0, it is static."),
            seed("seed", &WindGrid::seed).label("Random seed").help(gustSeedHelp),
        },
        {{"Wind grid", "wind-grid", WindGrid{}, {0, 2, 0}}});
    return kind;
}

} // namespace ember::forces
