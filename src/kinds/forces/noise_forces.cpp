#include "kinds/forces/force_settings.h"

#include "algo/noise/waves.h"
#include "core/portable_math.h"

namespace ember {
namespace {

class WaveField : public ForceField {
public:
    explicit WaveField(std::vector<Wave> waves) : waves_(std::move(waves)) {}

    void evaluate(const Probes& probes, Pulls& pulls) const override {
        sumWaves(waves_, probes.motions.position, probes.motions.count, pulls.push);
        pulls.drag.fill(0);
    }

private:
    std::vector<Wave> waves_;
};

bool hasOctaves(const Turbulence& turbulence) {
    return turbulence.octaves > 1;
}

class TurbulenceBehaviour : public ForceBehaviour<Turbulence> {
    void act(const Turbulence& turbulence, const Action& action) const override {
        const WaveNoise noise{turbulence.pattern == Turbulence::Pattern::Curl ? Flow::Curl
                                                                              : Flow::Free,
                              turbulence.size,
                              static_cast<int>(turbulence.octaves),
                              turbulence.roughness,
                              turbulence.strength,
                              action.age(turbulence.changeRate)};
        action.addInOwnSpace(
            std::make_shared<WaveField>(wavesOf(noise, action.seed(turbulence.seed))));
    }
};

Turbulence curlNoise() {
    Turbulence turbulence;
    turbulence.pattern = Turbulence::Pattern::Curl;
    turbulence.strength = 5;
    turbulence.octaves = 2;
    return turbulence;
}

/// One wave along each axis: the slope of a sum of three cosines.
std::vector<Wave> latticeWaves(const Potential& potential, double age) {
    std::vector<Wave> waves;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 along = glm::dmat3(1)[axis];
        const double strength = -potential.strength * portable::sinCosTurns(age).cos;
        waves.push_back({along / (2 * potential.size), 0, along * strength});
    }
    return waves;
}

class PotentialBehaviour : public ForceBehaviour<Potential> {
    void act(const Potential& potential, const Action& action) const override {
        const Age age = action.age(potential.changeRate);
        const double cycles = age.inWholeCycles().cycles;
        if (potential.pattern != Potential::Pattern::Ripples) {
            const WaveNoise hills{Flow::Downhill, potential.size, 1, 0, potential.strength, age};
            action.addInOwnSpace(
                std::make_shared<WaveField>(potential.pattern == Potential::Pattern::Hills
                                                ? wavesOf(hills, action.seed(potential.seed))
                                                : latticeWaves(potential, cycles)));
            return;
        }
        action.addInOwnSpace(
            makeField([cycles, size = potential.size,
                       strength = potential.strength](const Probes& probes, std::size_t i) {
                const glm::dvec3 point = probes.motions.position.at(i);
                const double slope =
                    portable::sinCosTurns(glm::length(point) / (2 * size) - cycles).sin;
                return Pull{directionOf(point, glm::dvec3(0)) * (-strength * slope)};
            }));
    }
};

} // namespace

const Kind& turbulenceKind() {
    using namespace table;
    static const Kind kind = makeForce<Turbulence, TurbulenceBehaviour>(
        "turbulence", "Stirs particles with smooth noise.",
        {
            choice("pattern", &Turbulence::pattern, {"turbulence", "curl"})
                .section("Turbulence")
                .help("Curl noise swirls like a fluid, without bunching particles up."),
            number("strength", &Turbulence::strength)
                .unit("m/s²")
                .dragStep(0.03)
                .keyable()
                .help("The typical push."),
            number("size", &Turbulence::size)
                .unit("m")
                .atLeast(0.001)
                .keyable()
                .help("Across one of the largest eddies."),
            integer("octaves", &Turbulence::octaves)
                .within(1, 8)
                .help("Layers of eddies, each half the size of the last."),
            number("roughness", &Turbulence::roughness)
                .within(0, 2)
                .keyable()
                .when(hasOctaves)
                .help("Each layer's strength over the last's."),
            number("change_rate", &Turbulence::changeRate)
                .unit("/s")
                .within(0, 100)
                .isFrequency()
                .help("How quickly the pattern changes; 0 holds it still."),
            seed("seed", &Turbulence::seed).help("Change it for another pattern."),
        },
        {{"Turbulence", "turbulence", Turbulence{}, {0, 2, 0}},
         {"Curl noise", "curl", curlNoise(), {0, 2, 0}}});
    return kind;
}

const Kind& potentialKind() {
    using namespace table;
    static const Kind kind = makeForce<Potential, PotentialBehaviour>(
        "potential",
        "A shifting landscape of energy. Particles run downhill and pool in its hollows.",
        {
            choice("pattern", &Potential::pattern, {"hills", "lattice", "ripples"})
                .section("Potential field")
                .help("Random hills drift, a lattice of wells pulses, and ripples run outwards."),
            number("strength", &Potential::strength)
                .unit("m/s²")
                .dragStep(0.03)
                .keyable()
                .help("The push on a slope."),
            number("size", &Potential::size)
                .unit("m")
                .atLeast(0.001)
                .keyable()
                .help("From a crest to a hollow."),
            number("change_rate", &Potential::changeRate)
                .unit("/s")
                .within(0, 100)
                .isFrequency()
                .help("Cycles of change each second; 0 holds it still."),
            seed("seed", &Potential::seed).help("Change it for other hills."),
        },
        {{"Potential field", "potential", Potential{}, {0, 1, 0}}});
    return kind;
}

} // namespace ember
