#include "kinds/particles/ribbon_look.h"

#include "algo/procedural/sprites.h"

namespace ember::particles {
namespace {

bool refractsBackground(const RibbonLook& look) {
    return look.blend == sim::BlendMode::Distortion;
}

} // namespace

glm::vec4 RibbonLook::colorAt(double along, const image::Color& base) const {
    const glm::vec4 straight = image::toLinear(base) * colorAlong.min.at(along);
    return glm::vec4(glm::vec3(straight) * static_cast<float>(emissive), 1) * straight.a;
}

model::table::PropertyTable<RibbonLook> ribbonLookTable() {
    using namespace model::table;
    return {
        color("color", &RibbonLook::color)
            .label("Colour")
            .keyable()
            .keywords("tint, opacity")
            .help("Its colour. Key the alpha to fade it in and out."),
        number("brightness", &RibbonLook::emissive)
            .label("Emissive")
            .within(0, 1000)
            .dragStep(0.02)
            .keyable()
            .keywords("intensity, HDR, glow")
            .help("Multiplies the colour's intensity. Above 1 it glows, if the scene has bloom."),
        gradient("color_along", &RibbonLook::colorAlong)
            .label("Colour along length")
            .over("length")
            .keywords("gradient, fade")
            .help("Tints it from its start to its far end."),
        file("sprite", &RibbonLook::texture, procedural::builtInSpriteNames())
            .label("Texture")
            .keywords("image")
            .help("The image along it, with its top at the start."),
        number("tile_length", &RibbonLook::tileLength)
            .unit("m")
            .atLeast(0)
            .placeholder("Stretch")
            .keyable()
            .keywords("texture mode, tile by distance")
            .help("Repeats the texture at this distance. At 0 it is stretched from end to end."),
        choice("blend", &RibbonLook::blend, {"alpha", "add", "premultiplied", "multiply", "haze"})
            .label("Blend mode")
            .optionLabels({{"add", "Additive"}, {"haze", "Distortion"}})
            .keywords("additive, transparency")
            .help("The same blend modes as particles have."),
        number("distortion", &RibbonLook::distortion)
            .unit("m")
            .within(-100, 100)
            .dragStep(0.001)
            .keyable()
            .when(refractsBackground)
            .keywords("refraction, heat haze")
            .help("The distance that the background is displaced by, where the texture's alpha "
                  "changes."),
        number("softness", &RibbonLook::softParticleDistance)
            .label("Soft particles")
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .keywords("soft particles")
            .help("Fades it over this distance in front of opaque surfaces."),
        number("bring_forward", &RibbonLook::sortBias)
            .label("Sort bias")
            .unit("m")
            .keyable()
            .keywords("draw order")
            .help("Sorts it among particles as if it were this much nearer to the camera."),
        materialProperty(&RibbonLook::material),
    };
}

sim::Ribbons buildRibbons(const RibbonLook& look, const sim::EvalContext& context,
                          const std::function<void(RibbonBuilder&)>& addPoints) {
    const MaterialEvaluator evaluator(look.material, context, 0, true);
    RibbonBuilder builder({.texture = model::resolveTexture(
                               context.document.assets(), {model::MediaType::Image, look.texture}),
                           .blend = look.blend,
                           .softParticleDistance = static_cast<float>(look.softParticleDistance),
                           .distortion = static_cast<float>(look.distortion),
                           .sortBias = static_cast<float>(look.sortBias)},
                          &evaluator, KeyedRandom(context.document.seed(), context.object.id),
                          look.tileLength);
    addPoints(builder);
    return builder.take();
}

} // namespace ember::particles
