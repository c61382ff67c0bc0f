#include "kinds/basics/basics.h"

#include "model/property_table.h"
#include "sim/behaviour.h"

namespace ember::basics {
namespace {

struct LightSettings {
    enum class Type { Point, Directional };

    enum class CatcherMode { Auto, Shadows, Light };

    Type type = Type::Point;
    image::Color color{1};
    double intensity = 1;
    bool shadows = true;
    CatcherMode catcherMode = CatcherMode::Auto;
};

class LightBehaviour : public sim::Behaviour {
public:
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        const auto settings = context.object.settingsAt<LightSettings>(context.time);
        const bool directional = settings.type == LightSettings::Type::Directional;
        frameObject.light = {directional,
                             image::toPremultipliedLinear(settings.color) *
                                 static_cast<float>(settings.intensity),
                             settings.shadows,
                             settings.catcherMode == LightSettings::CatcherMode::Auto
                                 ? directional
                                 : settings.catcherMode == LightSettings::CatcherMode::Shadows};
    }
};

model::Properties lightProperties() {
    using namespace model::table;
    return properties<LightSettings>({
        choice("type", &LightSettings::type, {"point", "directional"})
            .section("Light")
            .appearanceOnly()
            .keywords("sun, omni, lamp")
            .help("A point light shines in every direction. A directional light, like the sun, "
                  "shines along its −Z axis."),
        color("color", &LightSettings::color)
            .label("Colour")
            .keyable()
            .appearanceOnly()
            .keywords("tint")
            .help("The colour of the light."),
        number("intensity", &LightSettings::intensity)
            .within(0, 10'000)
            .dragStep(0.02)
            .keyable()
            .appearanceOnly()
            .keywords("brightness, strength, power, energy")
            .help("The brightness of the light. At 1, a surface that faces it shows its own "
                  "colour; for a point light, that is at 1 m."),
        flag("shadows", &LightSettings::shadows)
            .label("Cast shadows")
            .keyable()
            .appearanceOnly()
            .help("Makes objects cast shadows from this light."),
        choice("on_catchers", &LightSettings::catcherMode, {"usual", "shadows", "light"})
            .label("On shadow catchers")
            .appearanceOnly()
            .optionLabels({{"usual", "Auto"}, {"shadows", "Shadows only"}, {"light", "Add light"}})
            .keywords("compositing, matte")
            .help("Choose Shadows only for a light that is already in the footage, and Add light "
                  "for a new one. Auto treats a directional light as in the footage and a point "
                  "light as new."),
    });
}

} // namespace

const model::Kind& lightKind() {
    static const model::Kind kind =
        model::makeKind<LightSettings>("light", "Illuminates shapes and lit particles.",
                                       lightProperties())
            .withBehaviour<LightBehaviour>()
            .withTemplates({{"Point light",
                             "point",
                             LightSettings{.color = {1, 0.85, 0.65, 1}, .intensity = 5},
                             {1.5, 2.5, 1.5}},
                            {"Sun",
                             "directional",
                             LightSettings{.type = LightSettings::Type::Directional,
                                           .color = {1, 0.96, 0.88, 1},
                                           .intensity = 0.8},
                             {2, 4, 2},
                             {-50, 35, 0}}});
    return kind;
}

} // namespace ember::basics
