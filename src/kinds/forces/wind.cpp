#include "kinds/forces/force_settings.h"

#include "algo/noise/noise.h"

namespace ember {
namespace {

/// The sideways strength of gusts, as a fraction of their strength along the wind.
constexpr double gustVeer = 0.4;

/// Smooth noise. Each component varies within ±1, about once per cycle of `phase`.
glm::dvec3 gustAt(Age age, std::uint64_t seed) {
    glm::dvec3 gust;
    for (int axis = 0; axis < 3; ++axis)
        gust[axis] = glm::clamp(2 * fractalNoise(age, combine(seed, axis), 2, 0.5), -1.0, 1.0);
    return gust;
}

class WindBehaviour : public ForceBehaviour<Wind> {
    void act(const Wind& wind, const Action& action) const override {
        const glm::dvec3 gust =
            gustAt(action.age(wind.gustRate), action.seed(wind.seed)) * wind.gusts;
        const glm::dvec3 across =
            perpendicularTo(directionOf(wind.velocity, {1, 0, 0})) * glm::length(wind.velocity);
        const glm::dvec3 over = glm::cross(directionOf(wind.velocity, {1, 0, 0}), across);
        const glm::dvec3 air =
            wind.velocity * (1 + gust.x) + (across * gust.y + over * gust.z) * gustVeer;

        const Pull pull{air * wind.grip, static_cast<float>(wind.grip)};
        action.addInOwnSpace(makeField([pull](const Probes&, std::size_t) { return pull; }));
    }
};

class WindGridBehaviour : public ForceBehaviour<WindGrid> {
    void act(const WindGrid& grid, const Action& action) const override {
        const auto cells = static_cast<int>(grid.cells);
        const auto grip = static_cast<float>(grid.grip);
        const glm::vec3 extent = grid.extent;
        action.addInOwnSpace(
            makeField([=, winds = windsAtCorners(grid, action, action.seed(grid.seed))](
                          const Probes& probes, std::size_t i) {
                const glm::vec3 offset = probes.motions.position.at(i) / extent;
                if (!glm::all(glm::lessThanEqual(glm::abs(offset), glm::vec3(0.5))))
                    return Pull{};
                const glm::vec3 place = (offset + 0.5F) * static_cast<float>(cells);
                return Pull{trilinear(winds, cells, place) * grip, grip};
            }));
    }
};

constexpr const char* gripHelp = "The rate at which particles take on the air's velocity.";
constexpr const char* gustSeedHelp = "Change the seed for a different pattern of gusts.";

} // namespace

std::vector<glm::vec3> windsAtCorners(const WindGrid& grid, const Moment& moment,
                                      std::uint64_t seed) {
    const std::int64_t side = grid.cells + 1;
    std::vector<glm::vec3> winds;
    for (std::int64_t corner = 0; corner < side * side * side; ++corner)
        winds.emplace_back(grid.velocity +
                           gustAt(moment.age(grid.changeRate), combine(seed, corner)) * grid.noise);
    return winds;
}

glm::vec3 trilinear(const std::vector<glm::vec3>& corners, int cells, const glm::vec3& place) {
    const glm::ivec3 cell = glm::min(glm::ivec3(place), cells - 1);
    const glm::vec3 share = place - glm::vec3(cell);
    const auto onEdge = [&](int y, int z) {
        const int first = cell.x + (cells + 1) * (cell.y + y + (cells + 1) * (cell.z + z));
        return glm::mix(corners[first], corners[first + 1], share.x);
    };
    const auto onFace = [&](int z) { return glm::mix(onEdge(0, z), onEdge(1, z), share.y); };
    return glm::mix(onFace(0), onFace(1), share.z);
}

const Kind& windKind() {
    using namespace table;
    static const Kind kind = makeForce<Wind, WindBehaviour>(
        "wind", "Moving air that is the same everywhere, with gusts.",
        {
            vector("velocity", &Wind::velocity)
                .section("Wind")
                .unit("m/s")
                .dragStep(0.02)
                .keyable()
                .keywords("speed, direction, strength")
                .help("The velocity of the air between gusts, in the object's local axes."),
            number("grip", &Wind::grip)
                .label("Air drag")
                .unit("/s")
                .atLeast(0)
                .keyable()
                .keywords("air resistance, influence")
                .help(gripHelp),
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

const Kind& windGridKind() {
    using namespace table;
    static const Kind kind = makeForce<WindGrid, WindGridBehaviour>(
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
            number("grip", &WindGrid::grip)
                .label("Air drag")
                .unit("/s")
                .atLeast(0)
                .keyable()
                .keywords("air resistance, influence")
                .help(gripHelp),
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

} // namespace ember
