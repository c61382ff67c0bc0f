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

/// One wave along each axis: the gradient of a sum of three cosines.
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
                .label("Noise type")
                .optionLabels({{"curl", "Curl noise"}})
                .keywords("divergence-free")
                .help("The kind of noise. Curl noise swirls like a fluid, without bunching "
                      "particles up."),
            number("strength", &Turbulence::strength)
                .unit("m/s²")
                .dragStep(0.03)
                .keyable()
                .keywords("amplitude, intensity")
                .help("The typical acceleration that the noise gives a particle."),
            number("size", &Turbulence::size)
                .label("Noise size")
                .unit("m")
                .atLeast(0.001)
                .keyable()
                .keywords("scale, frequency, wavelength")
                .help("The width of the largest eddies."),
            integer("octaves", &Turbulence::octaves)
                .within(1, 8)
                .keywords("complexity")
                .help("The number of layers of noise, each half the size of the one before. More "
                      "layers add fine detail."),
            number("roughness", &Turbulence::roughness)
                .within(0, 2)
                .keyable()
                .when(hasOctaves)
                .keywords("persistence, gain, octave multiplier")
                .help("The strength of each octave relative to the one before."),
            number("change_rate", &Turbulence::changeRate)
                .label("Evolution speed")
                .unit("/s")
                .within(0, 100)
                .isFrequency()
                .keywords("scroll speed, animation")
                .help("The speed at which the noise changes. At 0, it is static."),
            seed("seed", &Turbulence::seed)
                .label("Random seed")
                .help("Change the seed for a different noise pattern."),
        },
        {{"Turbulence", "turbulence", Turbulence{}, {0, 2, 0}},
         {"Curl noise", "curl", curlNoise(), {0, 2, 0}}});
    return kind;
}

const Kind& potentialKind() {
    using namespace table;
    static const Kind kind = makeForce<Potential, PotentialBehaviour>(
        "potential", "A changing energy field. Particles run downhill and collect in its hollows.",
        {
            choice("pattern", &Potential::pattern, {"hills", "lattice", "ripples"})
                .section("Potential field")
                .help("The shape of the field: random hills that drift, a lattice of wells that "
                      "pulses, or ripples that run outwards."),
            number("strength", &Potential::strength)
                .unit("m/s²")
                .dragStep(0.03)
                .keyable()
                .keywords("amplitude, intensity")
                .help("The acceleration that a slope gives a particle."),
            number("size", &Potential::size)
                .label("Feature size")
                .unit("m")
                .atLeast(0.001)
                .keyable()
                .keywords("scale, wavelength")
                .help("The distance from a crest to a hollow."),
            number("change_rate", &Potential::changeRate)
                .label("Evolution speed")
                .unit("/s")
                .within(0, 100)
                .isFrequency()
                .keywords("frequency, animation")
                .help("The number of cycles of change each second. At 0, the field is static."),
            seed("seed", &Potential::seed)
                .label("Random seed")
                .help("Change the seed for a different pattern of hills."),
        },
        {{"Potential field", "potential", Potential{}, {0, 1, 0}}});
    return kind;
}

} // namespace ember
