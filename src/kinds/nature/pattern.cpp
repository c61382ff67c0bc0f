#include "kinds/nature/nature.h"

#include "algo/geometry/primitive.h"
#include "core/portable_math.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

namespace ember {
namespace {

struct PatternSettings {
    Pattern::Form form = Pattern::Form::Marble;
    double size = 0.5;
    std::int64_t octaves = 4;
    double persistence = 0.5;
    double turbulence = 1;
    Color dark{0.2, 0.22, 0.26, 1};
    Color pale{1};
    double speed = 0;
    double evolution = 0;
};

class PatternBehaviour : public Behaviour, public PatternProvider {
public:
    /// A flame scrolls upwards, and the other types evolve in place. In a loop, the offset follows
    /// a circle instead.
    Pattern pattern(const Moment& moment) const override {
        const auto own = moment.object.settingsAt<PatternSettings>(moment.time);
        const Age age = moment.age(own.speed);
        const double radius = age.period / (2 * portable::pi);
        const portable::SinCos turn =
            portable::sinCosTurns(age.period > 0 ? age.cycles / age.period : 0);
        const glm::dvec2 gone = age.period > 0 ? radius * glm::dvec2(turn.sin, 1 - turn.cos)
                                               : glm::dvec2(age.cycles, 0);
        const glm::dvec3 drift = own.form == Pattern::Form::Flame
                                     ? glm::dvec3(gone.y, -gone.x, own.evolution)
                                     : glm::dvec3(gone.y, 0, gone.x + own.evolution);
        return Pattern{own.form,           static_cast<int>(own.octaves),
                       own.size,           own.persistence,
                       own.turbulence,     drift,
                       toLinear(own.dark), toLinear(own.pale)};
    }
};

Properties patternProperties() {
    using namespace table;
    using Own = PatternSettings;
    return properties<Own>({
        choice("form", &Own::form, {"marble", "wood", "cloud", "flame"})
            .section("Pattern")
            .label("Type")
            .keywords("form, noise, perlin")
            .help("The kind of procedural texture. Wood grain and flames run along Y."),
        number("size", &Own::size)
            .label("Feature size")
            .unit("m")
            .within(0.001, 10'000)
            .dragStep(0.003)
            .keyable()
            .keywords("scale, frequency")
            .help("The size of the pattern's largest features. A particle's texture counts as one "
                  "metre wide."),
        integer("octaves", &Own::octaves)
            .within(1, 8)
            .dragStep(0.03)
            .keywords("complexity, fractal")
            .help("The number of noise layers. Each adds finer detail."),
        number("persistence", &Own::persistence)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("roughness, gain")
            .help("The strength of each octave relative to the one before. Higher values look "
                  "rougher."),
        number("turbulence", &Own::turbulence)
            .within(0, 20)
            .keyable()
            .keywords("distortion, warp")
            .help("Sets how strongly the noise distorts the pattern."),
        color("dark", &Own::dark)
            .label("Dark colour")
            .keyable()
            .help(
                "The colour of the veins, rings or gaps. Its alpha is used on particle textures."),
        color("pale", &Own::pale)
            .label("Light colour")
            .keyable()
            .keywords("pale")
            .help("The colour between the veins, rings or gaps."),
        number("speed", &Own::speed)
            .unit("/s")
            .within(0, 100)
            .isFrequency()
            .keywords("scroll")
            .help("How fast the pattern animates on a surface."),
        number("evolution", &Own::evolution)
            .within(-1000, 1000)
            .keyable()
            .keywords("phase, offset, w")
            .help("Moves to a different slice of the noise. Key it to control the timing of the "
                  "change."),
    });
}

} // namespace

const Kind& patternKind() {
    using enum Pattern::Form;
    static const Kind kind =
        makeKind<PatternSettings>(
            "pattern",
            "A procedural 3D texture, such as wood or marble, made from Perlin noise. Choose it as "
            "the pattern of a shape, a terrain or an emitter.",
            patternProperties())
            .doing<PatternBehaviour>()
            .withRoles({ObjectRole::Pattern})
            .withoutPlace()
            .offering({{"Marble", "pattern", PatternSettings{}},
                       {"Wood", "pattern",
                        PatternSettings{
                            Wood, 0.5, 3, 0.5, 1, {0.5, 0.3, 0.15, 1}, {0.85, 0.62, 0.38, 1}}},
                       {"Cloud", "pattern",
                        PatternSettings{Cloud, 0.4, 5, 0.55, 1, {0.4, 0.6, 0.9, 0}, Color(1), 0.2}},
                       {"Flame", "pattern",
                        PatternSettings{
                            Flame, 0.35, 4, 0.5, 1, {0.7, 0.08, 0, 0}, {1, 0.85, 0.3, 1}, 1.5}}},
                      "Nature");
    return kind;
}

} // namespace ember
