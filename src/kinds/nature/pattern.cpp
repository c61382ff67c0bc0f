#include "kinds/nature/nature.h"

#include "algo/geometry/primitive.h"
#include "core/portable_math.h"
#include "model/property_table.h"
#include "sim/capabilities.h"

namespace ember::nature {
namespace {

struct PatternSettings {
    noise::ProceduralTexture::Type type = noise::ProceduralTexture::Type::Marble;
    double size = 0.5;
    std::int64_t octaves = 4;
    double persistence = 0.5;
    double turbulence = 1;
    image::Color darkColor{0.2, 0.22, 0.26, 1};
    image::Color lightColor{1};
    double speed = 0;
    double evolution = 0;
};

class PatternBehaviour : public sim::Behaviour, public sim::PatternProvider {
public:
    /// A flame scrolls upwards, and the other types evolve in place. In a loop, the offset follows
    /// a circle instead.
    noise::ProceduralTexture pattern(const sim::EvalContext& context) const override {
        const auto settings = context.object.settingsAt<PatternSettings>(context.time);
        const CyclePhase phase = context.cyclePhase(settings.speed);
        const double radius = phase.period / (2 * portable::pi);
        const portable::SinCos angle =
            portable::sinCosTurns(phase.period > 0 ? phase.cycles / phase.period : 0);
        const glm::dvec2 travelled = phase.period > 0
                                         ? radius * glm::dvec2(angle.sin, 1 - angle.cos)
                                         : glm::dvec2(phase.cycles, 0);
        const glm::dvec3 offset =
            settings.type == noise::ProceduralTexture::Type::Flame
                ? glm::dvec3(travelled.y, -travelled.x, settings.evolution)
                : glm::dvec3(travelled.y, 0, travelled.x + settings.evolution);
        return noise::ProceduralTexture{settings.type,
                                        static_cast<int>(settings.octaves),
                                        settings.size,
                                        settings.persistence,
                                        settings.turbulence,
                                        offset,
                                        image::toLinear(settings.darkColor),
                                        image::toLinear(settings.lightColor)};
    }
};

model::Properties patternProperties() {
    using namespace model::table;
    using Own = PatternSettings;
    return properties<Own>({
        choice("form", &Own::type, {"marble", "wood", "cloud", "flame"})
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
        color("dark", &Own::darkColor)
            .label("Dark colour")
            .keyable()
            .help(
                "The colour of the veins, rings or gaps. Its alpha is used on particle textures."),
        color("pale", &Own::lightColor)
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

const model::Kind& patternKind() {
    using enum noise::ProceduralTexture::Type;
    static const model::Kind kind =
        model::makeKind<PatternSettings>(
            "pattern",
            "A procedural 3D texture, such as wood or marble, made from Perlin noise. Choose it as "
            "the pattern of a shape, a terrain or an emitter.",
            patternProperties())
            .withBehaviour<PatternBehaviour>()
            .withRoles({model::ObjectRole::Pattern})
            .withoutTransform()
            .withTemplates(
                {{"Marble", "pattern", PatternSettings{}},
                 {"Wood", "pattern",
                  PatternSettings{
                      Wood, 0.5, 3, 0.5, 1, {0.5, 0.3, 0.15, 1}, {0.85, 0.62, 0.38, 1}}},
                 {"Cloud", "pattern",
                  PatternSettings{
                      Cloud, 0.4, 5, 0.55, 1, {0.4, 0.6, 0.9, 0}, image::Color(1), 0.2}},
                 {"Flame", "pattern",
                  PatternSettings{
                      Flame, 0.35, 4, 0.5, 1, {0.7, 0.08, 0, 0}, {1, 0.85, 0.3, 1}, 1.5}}},
                "Nature");
    return kind;
}

} // namespace ember::nature
