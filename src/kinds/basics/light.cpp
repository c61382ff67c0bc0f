#include "kinds/basics/basics.h"

#include "model/property_table.h"
#include "sim/behaviour.h"

namespace ember::basics {
namespace {

struct LightSettings {
    enum class Type { Point, Directional, Spot };

    enum class CatcherMode { Auto, Shadows, Light };

    Type type = Type::Point;
    image::Color color{1};
    double intensity = 1;
    bool shadows = true;
    CatcherMode catcherMode = CatcherMode::Auto;
    double coneAngle = 45;
    double coneBlend = 0.3;
    double radius = 0;
    double angularSize = 0;
};

bool isSpotLight(const LightSettings& light) {
    return light.type == LightSettings::Type::Spot;
}

bool isDirectionalLight(const LightSettings& light) {
    return light.type == LightSettings::Type::Directional;
}

bool isLocalLight(const LightSettings& light) {
    return !isDirectionalLight(light);
}

class LightBehaviour : public sim::Behaviour {
public:
    void present(const sim::EvalContext& context, sim::FrameObject& frameObject) const override {
        const auto settings = context.object.settingsAt<LightSettings>(context.time);
        const bool directional = isDirectionalLight(settings);
        const auto outer = static_cast<float>(settings.coneAngle / 2);
        frameObject.light = sim::Light{
            directional,
            image::toPremultipliedLinear(settings.color) * static_cast<float>(settings.intensity),
            settings.shadows,
            settings.catcherMode == LightSettings::CatcherMode::Auto
                ? directional
                : settings.catcherMode == LightSettings::CatcherMode::Shadows,
            isSpotLight(settings) ? std::optional(sim::SpotCone{
                                        outer * static_cast<float>(1 - settings.coneBlend), outer})
                                  : std::nullopt,
            static_cast<float>(directional ? settings.angularSize : settings.radius)};
    }
};

model::Properties lightProperties() {
    using namespace model::table;
    return properties<LightSettings>({
        choice("type", &LightSettings::type, {"point", "directional", "spot"})
            .section("Light")
            .appearanceOnly()
            .keywords("sun, omni, lamp, spotlight")
            .help("A point light shines in every direction. A directional light, like the sun, and "
                  "a spot light shine along their −Z axis."),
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
        number("cone_angle", &LightSettings::coneAngle)
            .unit("°")
            .within(1, 170)
            .dragStep(0.2)
            .keyable()
            .appearanceOnly()
            .when(isSpotLight)
            .keywords("spot size, beam")
            .help("The full angle of the spot light's cone."),
        number("cone_blend", &LightSettings::coneBlend)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .appearanceOnly()
            .when(isSpotLight)
            .keywords("penumbra, falloff, soft edge")
            .help("The part of the cone over which the light fades out."),
        flag("shadows", &LightSettings::shadows)
            .label("Cast shadows")
            .keyable()
            .appearanceOnly()
            .help("Makes objects cast shadows from this light."),
        number("radius", &LightSettings::radius)
            .unit("m")
            .within(0, 100)
            .dragStep(0.002)
            .keyable()
            .appearanceOnly()
            .when(isLocalLight)
            .keywords("soft shadows, size, penumbra")
            .help("The size of the lamp. A larger one casts softer shadows."),
        number("angular_size", &LightSettings::angularSize)
            .unit("°")
            .within(0, 30)
            .dragStep(0.05)
            .keyable()
            .appearanceOnly()
            .when(isDirectionalLight)
            .keywords("soft shadows, angle, penumbra")
            .help("The light's angular diameter. A larger one casts softer shadows."),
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

std::vector<model::ObjectTemplate> lightTemplates() {
    return {{"Point light",
             "point",
             LightSettings{.color = {1, 0.85, 0.65, 1}, .intensity = 5, .radius = 0.1},
             {1.5, 2.5, 1.5}},
            {"Spot light",
             "spot",
             LightSettings{.type = LightSettings::Type::Spot,
                           .color = {1, 0.93, 0.82, 1},
                           .intensity = 25,
                           .radius = 0.1},
             {0, 4, 2},
             {-63, 0, 0}},
            {"Sun",
             "directional",
             LightSettings{.type = LightSettings::Type::Directional,
                           .color = {1, 0.96, 0.88, 1},
                           .intensity = 0.8,
                           .angularSize = 2},
             {2, 4, 2},
             {-50, 35, 0}}};
}

} // namespace

const model::Kind& lightKind() {
    static const model::Kind kind =
        model::makeKind<LightSettings>("light", "Illuminates shapes and lit particles.",
                                       lightProperties())
            .withBehaviour<LightBehaviour>()
            .withTemplates(lightTemplates);
    return kind;
}

} // namespace ember::basics
