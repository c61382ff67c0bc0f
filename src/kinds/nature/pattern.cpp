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
    /// A flame rises, and the rest change on the spot. In a loop they go round a circle instead.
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
            .help("Wood's grain and a flame run along Y."),
        number("size", &Own::size)
            .unit("m")
            .within(0.001, 10'000)
            .dragStep(0.003)
            .keyable()
            .help("Of its largest features. A sprite counts as a metre wide."),
        integer("octaves", &Own::octaves)
            .within(1, 8)
            .dragStep(0.03)
            .help("Layers of ever finer detail."),
        number("persistence", &Own::persistence)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("The strength of each against the last."),
        number("turbulence", &Own::turbulence)
            .within(0, 20)
            .keyable()
            .help("How much the noise disturbs it."),
        color("dark", &Own::dark)
            .keyable()
            .help("Of its veins, rings or gaps. Alpha counts on sprites."),
        color("pale", &Own::pale).keyable().help("Of the rest."),
        number("speed", &Own::speed)
            .unit("/s")
            .within(0, 100)
            .isFrequency()
            .help("How fast it moves on over a surface."),
        number("evolution", &Own::evolution)
            .within(-1000, 1000)
            .keyable()
            .help("Another slice of the noise. Key it to time the change by hand."),
    });
}

} // namespace

const Kind& patternKind() {
    using enum Pattern::Form;
    static const Kind kind =
        makeKind<PatternSettings>("pattern",
                                  "A texture of Perlin noise. Choose it as the pattern of a shape, "
                                  "a terrain or an emitter.",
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
