#include "kinds/particles/material.h"

#include "algo/procedural/sprites.h"

namespace ember::particles {
namespace {

std::vector<std::string> optionalTextureNames() {
    std::vector<std::string> names = procedural::builtInSpriteNames();
    names.insert(names.begin(), "");
    return names;
}

bool hasSecondTexture(const Material& material) {
    return !material.secondTexture.empty();
}

bool hasDistortionTexture(const Material& material) {
    return !material.distortionTexture.empty();
}

bool hasErosionTexture(const Material& material) {
    return !material.erosionTexture.empty();
}

bool hasSixWayMaps(const Material& material) {
    return !material.sixWayA.empty() && !material.sixWayB.empty();
}

bool hasGradientMap(const Material& material) {
    return material.gradientMap != curves::Gradient();
}

bool hasGlowingEdge(const Material& material) {
    return material.edgeWidth > 0;
}

bool hasIntersectionGlow(const Material& material) {
    return material.intersectionWidth > 0;
}

model::table::PropertyTable<Material> textureMappingLines() {
    using namespace model::table;
    return {
        pair("tiling", &Material::tiling)
            .section("Tiling and scroll")
            .within(-1000, 1000)
            .keyable()
            .keywords("repeat, UV scale")
            .help("How many times the texture repeats in U and V. A negative number flips it."),
        pair("scroll", &Material::scroll)
            .unit("/s")
            .within(-1000, 1000)
            .isFrequency()
            .keyable()
            .keywords("panner, pan, flow, UV speed")
            .help("How fast the texture moves right and up, in its own widths and heights."),
        pair("offset", &Material::offset)
            .within(-1000, 1000)
            .keyable()
            .help("Shifts the texture right and up, in its own widths and heights."),
        curve("offset_u_over_life", &Material::offsetUOverLife)
            .label("Offset U over life")
            .within(-1000, 1000)
            .help("Shifts the texture to the right over a particle's life, as when a slash sweeps "
                  "along its arc."),
        curve("offset_v_over_life", &Material::offsetVOverLife)
            .label("Offset V over life")
            .within(-1000, 1000)
            .help("Shifts the texture up over a particle's life."),
        pair("random_offset", &Material::randomOffset)
            .within(0, 1)
            .help(
                "The largest random shift of each particle's textures, so that no two look alike. "
                "A main texture is shifted only if it tiles or scrolls, and the mask never is."),
        choice("wrap", &Material::wrap, {"repeat", "once"})
            .keywords("clamp, address mode")
            .help("Repeat tiles the texture. Once leaves everything outside it transparent."),
        flag("polar", &Material::polar)
            .label("Polar coordinates")
            .keywords("radial, swirl")
            .help("Wraps the textures round the middle: U runs clockwise from the top, and V "
                  "outwards."),
        flag("swap_uv", &Material::swapsUv)
            .label("Swap U and V")
            .keywords("rotate, transpose")
            .help("Exchanges U and V, so that a texture made for an arc suits a trail."),
    };
}

model::table::PropertyTable<Material> textureLayerLines() {
    using namespace model::table;
    return {
        file("second_texture", &Material::secondTexture, optionalTextureNames())
            .section("Second texture")
            .keywords("detail, layer")
            .help("A texture that multiplies the main one, or is added to it."),
        choice("second_blend", &Material::secondBlend, {"multiply", "add"})
            .label("Blend")
            .when(hasSecondTexture)
            .help("Whether the second texture multiplies the main one or is added to it."),
        number("second_strength", &Material::secondStrength)
            .label("Strength")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(hasSecondTexture)
            .help("How much of the second texture is used."),
        pair("second_tiling", &Material::secondTiling)
            .label("Tiling")
            .within(-1000, 1000)
            .keyable()
            .when(hasSecondTexture)
            .help("How many times the second texture repeats in U and V."),
        pair("second_scroll", &Material::secondScroll)
            .label("Scroll")
            .unit("/s")
            .within(-1000, 1000)
            .isFrequency()
            .when(hasSecondTexture)
            .help("How fast the second texture moves right and up, in its own widths and heights."),
        file("mask_texture", &Material::maskTexture, optionalTextureNames())
            .section("Mask")
            .keywords("alpha mask")
            .help("A texture whose grey value multiplies the opacity. It never tiles, scrolls or "
                  "distorts."),
        file("distortion_texture", &Material::distortionTexture, optionalTextureNames())
            .section("UV distortion")
            .keywords("warp, flow map, noise")
            .help("A texture whose red and green shift the other textures in U and V. The built-in "
                  "Flow suits it."),
        number("distortion", &Material::distortion)
            .label("Amount")
            .within(-10, 10)
            .dragStep(0.002)
            .keyable()
            .when(hasDistortionTexture)
            .help("The largest shift, as a fraction of the particle."),
        curve("distortion_over_life", &Material::distortionOverLife)
            .within(-100, 100)
            .when(hasDistortionTexture)
            .help("Multiplies the UV distortion over a particle's life."),
        pair("distortion_tiling", &Material::distortionTiling)
            .label("Tiling")
            .within(-1000, 1000)
            .keyable()
            .when(hasDistortionTexture)
            .help("How many times the distortion texture repeats in U and V."),
        pair("distortion_scroll", &Material::distortionScroll)
            .label("Scroll")
            .unit("/s")
            .within(-1000, 1000)
            .isFrequency()
            .when(hasDistortionTexture)
            .help("How fast the distortion texture moves right and up, in its own widths and "
                  "heights."),
    };
}

model::table::PropertyTable<Material> erosionLines() {
    using namespace model::table;
    return {
        file("erosion_texture", &Material::erosionTexture, optionalTextureNames())
            .section("Erosion")
            .keywords("dissolve, burn, alpha clip, cutoff")
            .help("A pixel disappears where this texture's grey value is below the erosion. With "
                  "none, the main texture erodes itself."),
        curve("erosion_over_life", &Material::erosionOverLife)
            .within(0, 1)
            .keywords("dissolve")
            .help("The erosion over a particle's life: 0 keeps every pixel, and 1 keeps none."),
        number("erosion", &Material::erosion)
            .label("Amount")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("An amount of erosion that can be keyed. It is added to Erosion over life."),
        number("erosion_softness", &Material::erosionSoftness)
            .label("Softness")
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("The range of grey values over which an eroded edge fades. At 0 it is hard."),
        pair("erosion_tiling", &Material::erosionTiling)
            .label("Tiling")
            .within(-1000, 1000)
            .keyable()
            .when(hasErosionTexture)
            .help("How many times the erosion texture repeats in U and V."),
        pair("erosion_scroll", &Material::erosionScroll)
            .label("Scroll")
            .unit("/s")
            .within(-1000, 1000)
            .isFrequency()
            .when(hasErosionTexture)
            .help(
                "How fast the erosion texture moves right and up, in its own widths and heights."),
        number("edge_width", &Material::edgeWidth)
            .within(0, 1)
            .dragStep(0.002)
            .keyable()
            .keywords("burn")
            .help("The range of grey values beside an eroded edge that glow."),
        color("edge_color", &Material::edgeColor)
            .label("Edge colour")
            .keyable()
            .when(hasGlowingEdge)
            .help("The colour of the glowing edge."),
        number("edge_brightness", &Material::edgeEmissive)
            .label("Edge emissive")
            .within(0, 1000)
            .dragStep(0.02)
            .keyable()
            .when(hasGlowingEdge)
            .help("Multiplies the colour of the glowing edge."),
    };
}

model::table::PropertyTable<Material> materialShadingLines() {
    using namespace model::table;
    return {
        gradient("gradient_map", &Material::gradientMap)
            .section("Gradient map")
            .over("grey")
            .keywords("colour ramp, color lookup, LUT")
            .help("Replaces the texture's grey value by a colour, from black on the left to white "
                  "on the right. Plain white turns it off."),
        flag("gradient_sets_alpha", &Material::gradientSetsAlpha)
            .label("Replace alpha")
            .when(hasGradientMap)
            .keywords("opaque")
            .help("Takes the alpha from the gradient alone, and not also from the texture. A "
                  "built-in noise can then be opaque."),
        number("fresnel", &Material::fresnel)
            .section("Fresnel")
            .within(-1, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("rim, facing ratio")
            .help("Above 0 it fades the middle and keeps the rim, as on a shield. Below 0 it fades "
                  "the rim, for a soft outline."),
        number("fresnel_power", &Material::fresnelPower)
            .label("Fresnel power")
            .within(0.1, 20)
            .dragStep(0.02)
            .keyable()
            .help("Higher values narrow what the fresnel keeps."),
        number("intersection_width", &Material::intersectionWidth)
            .section("Intersection glow")
            .unit("m")
            .atLeast(0)
            .dragStep(0.002)
            .keyable()
            .keywords("contact, depth")
            .help("It glows within this distance in front of an opaque surface."),
        color("intersection_color", &Material::intersectionColor)
            .label("Intersection colour")
            .keyable()
            .when(hasIntersectionGlow)
            .help("The colour of the intersection glow."),
        number("intersection_brightness", &Material::intersectionEmissive)
            .label("Intersection emissive")
            .within(0, 1000)
            .dragStep(0.02)
            .keyable()
            .when(hasIntersectionGlow)
            .help("Multiplies the colour of the intersection glow."),
        file("normal_map", &Material::normalMap, optionalTextureNames())
            .section("Surface")
            .keywords("bump")
            .help("A tangent-space normal map, with green up. It shapes the lighting and the "
                  "fresnel."),
        file("six_way_a", &Material::sixWayA, {""})
            .label("Six-way map A")
            .keywords("6-way, lightmap, relight, smoke lighting")
            .help("A sheet lit from the right, the top and the back, with its alpha. With both "
                  "maps, the main texture is only what glows."),
        file("six_way_b", &Material::sixWayB, {""})
            .label("Six-way map B")
            .help("A sheet lit from the left, the bottom and the front."),
        color("six_way_color", &Material::sixWayColor)
            .label("Six-way colour")
            .keyable()
            .when(hasSixWayMaps)
            .help("The colour of what the six-way maps light."),
        number("six_way_emissive", &Material::sixWayEmissive)
            .label("Six-way emissive")
            .within(0, 1000)
            .dragStep(0.02)
            .keyable()
            .when(hasSixWayMaps)
            .help("Multiplies the main texture, which is added to what the six-way maps light."),
        choice("filter", &Material::filter, {"smooth", "nearest"})
            .label("Filtering")
            .keywords("point, bilinear, pixelated")
            .help("Smooth blends between texels, and Nearest keeps them square, as in pixel art."),
        flag("two_sided", &Material::twoSided)
            .label("Two-sided")
            .keywords("backface culling, double sided")
            .help("Draws the back of a mesh or of an oriented quad as well as its front."),
        flag("depth_write", &Material::writesDepth)
            .label("Write depth")
            .keywords("opaque, cutout, z write")
            .help("Makes it solid wherever it is at least half opaque, and cuts out the rest. It "
                  "then hides its own far side."),
    };
}

} // namespace

bool Material::isPlain() const {
    static const Material plain;
    return *this == plain;
}

model::table::PropertyTable<Material> materialTable() {
    model::table::PropertyTable<Material> all;
    for (const auto& lines :
         {textureMappingLines(), textureLayerLines(), erosionLines(), materialShadingLines()})
        all.insert(all.end(), lines.begin(), lines.end());
    return all;
}

} // namespace ember::particles
