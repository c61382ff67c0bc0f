#include "kinds/forces/force_settings.h"

#include "algo/noise/waves.h"
#include "core/portable_math.h"

namespace ember::forces {
namespace {

class WaveField : public sim::ForceField {
public:
    explicit WaveField(std::vector<noise::PlaneWave> waves) : waves_(std::move(waves)) {}

    void evaluate(const sim::FieldQuery& query, dynamics::ForceBatch& samples) const override {
        noise::sumWaves(waves_, query.states.position, query.states.count, samples.acceleration);
        samples.drag.fillFirst(query.states.count, 0);
    }

private:
    std::vector<noise::PlaneWave> waves_;
};

bool hasOctaves(const Turbulence& turbulence) {
    return turbulence.octaves > 1;
}

class TurbulenceBehaviour : public ForceBehaviour<Turbulence> {
    void apply(const Turbulence& turbulence, const ForceContext& forceContext) const override {
        const noise::WaveNoise noise{turbulence.pattern == Turbulence::Pattern::Curl
                                         ? noise::FlowType::Curl
                                         : noise::FlowType::Free,
                                     turbulence.size,
                                     static_cast<int>(turbulence.octaves),
                                     turbulence.roughness,
                                     turbulence.strength,
                                     forceContext.cyclePhase(turbulence.changeRate)};
        forceContext.addLocalField(std::make_shared<WaveField>(
            noise::buildWaves(noise, forceContext.seed(turbulence.seed))));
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
std::vector<noise::PlaneWave> latticeWaves(const Potential& potential, double phase) {
    std::vector<noise::PlaneWave> waves;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3 along = glm::dmat3(1)[axis];
        const double strength = -potential.strength * portable::sinCosTurns(phase).cos;
        waves.push_back({along / (2 * potential.size), 0, along * strength});
    }
    return waves;
}

class PotentialBehaviour : public ForceBehaviour<Potential> {
    void apply(const Potential& potential, const ForceContext& forceContext) const override {
        const CyclePhase phase = forceContext.cyclePhase(potential.changeRate);
        const double cycles = phase.withWholePeriod().cycles;
        if (potential.pattern != Potential::Pattern::Ripples) {
            const noise::WaveNoise hills{noise::FlowType::CurlFree, potential.size, 1, 0,
                                         potential.strength,        phase};
            forceContext.addLocalField(std::make_shared<WaveField>(
                potential.pattern == Potential::Pattern::Hills
                    ? noise::buildWaves(hills, forceContext.seed(potential.seed))
                    : latticeWaves(potential, cycles)));
            return;
        }
        forceContext.addLocalField(
            sim::makeForceField([cycles, size = potential.size, strength = potential.strength](
                                    const sim::FieldQuery& query, std::size_t i) {
                const glm::dvec3 point = query.states.position.at(i);
                const double slope =
                    portable::sinCosTurns(glm::length(point) / (2 * size) - cycles).sin;
                return sim::ForceSample{geometry::normalizeOr(point, glm::dvec3(0)) *
                                        (-strength * slope)};
            }));
    }
};

} // namespace

const model::Kind& turbulenceKind() {
    using namespace model::table;
    static const model::Kind kind = makeForce<Turbulence, TurbulenceBehaviour>(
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

const model::Kind& potentialKind() {
    using namespace model::table;
    static const model::Kind kind = makeForce<Potential, PotentialBehaviour>(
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

} // namespace ember::forces
