#include "kinds/basics/basics.h"

#include "model/property_table.h"
#include "sim/behaviour.h"

namespace ember {
namespace {

struct Lamp {
    enum class Type { Point, Directional };

    enum class OnCatchers { Usual, Shadows, Light };

    Type type = Type::Point;
    Color color{1};
    double intensity = 1;
    bool shadows = true;
    OnCatchers onCatchers = OnCatchers::Usual;
};

class LampBehaviour : public Behaviour {
public:
    void present(const Moment& moment, FrameObject& shown) const override {
        const auto lamp = moment.object.settingsAt<Lamp>(moment.time);
        const bool directional = lamp.type == Lamp::Type::Directional;
        shown.light = {directional,
                       toPremultipliedLinear(lamp.color) * static_cast<float>(lamp.intensity),
                       lamp.shadows,
                       lamp.onCatchers == Lamp::OnCatchers::Usual
                           ? directional
                           : lamp.onCatchers == Lamp::OnCatchers::Shadows};
    }
};

Properties lampProperties() {
    using namespace table;
    return properties<Lamp>({
        choice("type", &Lamp::type, {"point", "directional"})
            .section("Light")
            .lookOnly()
            .keywords("sun, omni, lamp")
            .help("A point light shines in every direction. A directional light, like the sun, "
                  "shines along its −Z axis."),
        color("color", &Lamp::color)
            .label("Colour")
            .keyable()
            .lookOnly()
            .keywords("tint")
            .help("The colour of the light."),
        number("intensity", &Lamp::intensity)
            .within(0, 10'000)
            .dragStep(0.02)
            .keyable()
            .lookOnly()
            .keywords("brightness, strength, power, energy")
            .help("The brightness of the light. At 1, a surface that faces it shows its own "
                  "colour; for a point light, that is at 1 m."),
        flag("shadows", &Lamp::shadows)
            .label("Cast shadows")
            .keyable()
            .lookOnly()
            .help("Makes objects cast shadows from this light."),
        choice("on_catchers", &Lamp::onCatchers, {"usual", "shadows", "light"})
            .label("On shadow catchers")
            .lookOnly()
            .optionLabels({{"usual", "Auto"}, {"shadows", "Shadows only"}, {"light", "Add light"}})
            .keywords("compositing, matte")
            .help("Choose Shadows only for a light that is already in the footage, and Add light "
                  "for a new one. Auto treats a directional light as in the footage and a point "
                  "light as new."),
    });
}

} // namespace

const Kind& lightKind() {
    static const Kind kind =
        makeKind<Lamp>("light", "Illuminates shapes and lit particles.", lampProperties())
            .doing<LampBehaviour>()
            .offering({{"Point light",
                        "point",
                        Lamp{.color = {1, 0.85, 0.65, 1}, .intensity = 5},
                        {1.5, 2.5, 1.5}},
                       {"Sun",
                        "directional",
                        Lamp{.type = Lamp::Type::Directional,
                             .color = {1, 0.96, 0.88, 1},
                             .intensity = 0.8},
                        {2, 4, 2},
                        {-50, 35, 0}}});
    return kind;
}

} // namespace ember
