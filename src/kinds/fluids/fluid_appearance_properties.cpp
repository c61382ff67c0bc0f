#include "kinds/fluids/fluid_appearance_properties.h"

namespace ember::fluids {
namespace {

bool hasBlackBodyFlames(const FluidAppearance& fluid) {
    return fluid.flameColors == FlameColors::BlackBody;
}
bool hasGradientFlames(const FluidAppearance& fluid) {
    return fluid.flameColors == FlameColors::Gradient;
}
bool addsFluidDetail(const FluidAppearance& fluid) {
    return fluid.detail > 0;
}

model::table::PropertyTable<FluidAppearance> smokeAppearanceTable() {
    using namespace model::table;
    return {
        number("density", &FluidAppearance::density)
            .section("Smoke")
            .unit("/m")
            .within(0, 1000)
            .dragStep(0.05)
            .keyable()
            .keywords("opacity, thickness, extinction")
            .help("How opaque a metre of smoke is."),
        color("smoke_color", &FluidAppearance::smokeColor)
            .label("Smoke colour")
            .keyable()
            .keywords("albedo")
            .help("The colour of lit smoke."),
        number("smoke_threshold", &FluidAppearance::smokeThreshold)
            .within(0, 10)
            .dragStep(0.001)
            .keyable()
            .keywords("cutoff")
            .help("Smoke thinner than this is not drawn, which sharpens its edges."),
        number("self_shadow", &FluidAppearance::selfShadow)
            .label("Self-shadow")
            .within(0, 10)
            .dragStep(0.005)
            .keyable()
            .help("How much the smoke shades itself from the lights."),
        number("ambient_occlusion", &FluidAppearance::ambientOcclusion)
            .within(0, 10)
            .dragStep(0.005)
            .keyable()
            .help("How much the smoke shades itself from the sky."),
        flag("casts_shadow", &FluidAppearance::castsShadow)
            .label("Cast shadows")
            .help("Whether the smoke casts shadows on surfaces and lit particles."),
    };
}

model::table::PropertyTable<FluidAppearance> flameAppearanceTable() {
    using namespace model::table;
    return {
        choice("flame_colors", &FluidAppearance::flameColors, {"black-body", "gradient"})
            .section("Flames")
            .label("Flame colours")
            .keywords("blackbody, ramp")
            .help("Black body gives the colours of real fire. Gradient gives any."),
        number("temperature", &FluidAppearance::temperature)
            .unit("K")
            .within(1000, 15'000)
            .dragStep(5)
            .keyable()
            .when(hasBlackBodyFlames)
            .keywords("kelvin")
            .help("The temperature of gas that has a heat of 1. Hotter flames are whiter."),
        gradient("flame_gradient", &FluidAppearance::flameGradient)
            .over("heat")
            .when(hasGradientFlames)
            .help("The flames' colour and opacity, from the flame threshold on the left to a heat "
                  "of 1 on the right."),
        color("flame_tint", &FluidAppearance::flameTint)
            .keyable()
            .help("Multiplies the colour of the flames."),
        number("brightness", &FluidAppearance::emissive)
            .label("Emissive")
            .within(0, 1000)
            .dragStep(0.02)
            .keyable()
            .keywords("brightness, intensity")
            .help("The brightness of a thick flame with a heat of 1."),
        number("flame_threshold", &FluidAppearance::flameThreshold)
            .within(0, 0.99)
            .dragStep(0.002)
            .keyable()
            .help("The heat at which flames begin. Raise it for shorter flames."),
        number("flame_softness", &FluidAppearance::flameSoftness)
            .within(0, 1)
            .dragStep(0.002)
            .keyable()
            .help("How gradually the flames' edges fade in."),
        number("flame_density", &FluidAppearance::flameDensity)
            .unit("/m")
            .within(0, 1000)
            .dragStep(0.05)
            .keyable()
            .help(
                "How opaque a metre of flame is. Thin flames show their insides, and are dimmer."),
        number("fire_scattering", &FluidAppearance::fireScattering)
            .within(0, 100)
            .dragStep(0.01)
            .keyable()
            .help("How strongly the flames light their own smoke."),
        number("firelight", &FluidAppearance::firelight)
            .within(0, 100)
            .dragStep(0.01)
            .keyable()
            .keywords("light, glow")
            .help("How strongly the flames light the scene."),
    };
}

model::table::PropertyTable<FluidAppearance> fluidDetailTable() {
    using namespace model::table;
    return {
        number("detail", &FluidAppearance::detail)
            .section("Detail")
            .within(0, 2)
            .dragStep(0.005)
            .keyable()
            .keywords("upres, noise, wavelet")
            .help("Adds swirls finer than the grid when it is drawn, by noise that follows the "
                  "flow."),
        number("detail_size", &FluidAppearance::detailSize)
            .unit("cells")
            .within(1, 16)
            .dragStep(0.01)
            .when(addsFluidDetail)
            .help("The size of the added swirls."),
        number("detail_period", &FluidAppearance::detailPeriod)
            .unit("s")
            .within(0.02, 10)
            .dragStep(0.002)
            .isTime()
            .when(addsFluidDetail)
            .help("How long the added swirls follow the flow before they are renewed. Fast gas "
                  "needs less."),
        number("edge_fade", &FluidAppearance::edgeFade)
            .within(0, 0.5)
            .dragStep(0.002)
            .keyable()
            .help("Fades the gas out towards open sides other than the bottom, over this fraction "
                  "of the box."),
        integer("toon_steps", &FluidAppearance::toonSteps)
            .within(0, 8)
            .keywords("cel shading, cartoon")
            .help("Draws the gas as a solid with this many flat shades. 0 turns it off."),
    };
}

} // namespace

model::table::PropertyTable<FluidAppearance> fluidAppearanceTable() {
    model::table::PropertyTable<FluidAppearance> all;
    for (auto part : {smokeAppearanceTable(), flameAppearanceTable(), fluidDetailTable()}) {
        for (model::table::PropertyBuilder<FluidAppearance>& line : part)
            all.push_back(line.appearanceOnly());
    }
    return all;
}

} // namespace ember::fluids
