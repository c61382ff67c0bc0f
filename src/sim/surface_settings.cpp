#include "sim/surface_settings.h"

#include "algo/procedural/sprites.h"

namespace ember::sim {
namespace {

bool isMaskedMaterial(const MaterialSettings& material) {
    return material.alphaMode == MaterialSettings::AlphaMode::Mask;
}

bool isDissolving(const DissolveSettings& dissolve) {
    return dissolve.shape != DissolveSettings::Shape::Off;
}

bool hasRaggedFront(const DissolveSettings& dissolve) {
    return dissolve.shape > DissolveSettings::Shape::Noise;
}

template <DissolveSettings::Shape Shape>
bool dissolvesBy(const DissolveSettings& dissolve) {
    return dissolve.shape == Shape;
}

} // namespace

model::table::PropertyTable<MaterialSettings> materialSettingsTable() {
    using namespace model::table;
    using Own = MaterialSettings;
    std::vector<std::string> images = procedural::builtInSpriteNames();
    images.insert(images.begin(), "");
    PropertyTable<Own> lines{
        file("texture", &Own::texture, images)
            .section("Material")
            .keywords("base colour map, albedo, diffuse, image, PBR")
            .help("An image for the base colour. The colour tints it."),
        number("metallic", &Own::metallic)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("metalness, chrome, PBR")
            .help("At 1 the surface is a metal, which reflects in its own colour."),
        number("roughness", &Own::roughness)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("smoothness, shiny, specular, PBR")
            .help("How blurred the reflections are, from a mirror at 0 to matte at 1. It "
                  "multiplies the roughness of a model's own materials."),
        color("emissive", &Own::emissive)
            .keyable()
            .keywords("glow, emission, self-illumination")
            .help("Light that the surface gives off. It can bloom, but does not light other "
                  "objects."),
        number("emissive_strength", &Own::emissiveStrength)
            .within(0, 10'000)
            .dragStep(0.02)
            .keyable()
            .keywords("glow, intensity")
            .help("Scales the emissive colour, or the glow of a model's own materials."),

        file("normal_map", &Own::normalMap, images)
            .section("Maps and transparency")
            .folded()
            .holdsData()
            .keywords("bump, relief")
            .help("A tangent-space normal map, whose green points up the image, as in glTF and "
                  "Blender."),
        number("normal_strength", &Own::normalStrength)
            .within(-10, 10)
            .keyable()
            .help("Scales the normal map's slopes."),
        file("metallic_map", &Own::metallicMap, images)
            .holdsData()
            .help("An image whose blue channel is the metallic value. A grey image or glTF's "
                  "packed one will do."),
        file("roughness_map", &Own::roughnessMap, images)
            .holdsData()
            .help("An image whose green channel multiplies the roughness."),
        file("occlusion_map", &Own::occlusionMap, images)
            .holdsData()
            .keywords("AO, ambient occlusion")
            .help("An image whose red channel dims the environment's or the default light."),
        file("emissive_map", &Own::emissiveMap, images)
            .keywords("glow")
            .help("An image that multiplies the emissive colour. While that is black, the image "
                  "glows in its own colours."),
        choice("uv_projection", &Own::projection, {"auto", "box", "sphere", "cylinder", "top"})
            .label("Projection")
            .keywords("mapping, UV, cube, planar, unwrap")
            .help("How the images are wrapped round the surface. Auto uses the mesh's UVs if it "
                  "has any, or else the projection that suits it."),
        pair("uv_tiling", &Own::tiling)
            .label("Tiling")
            .within(-100'000, 100'000)
            .keyable()
            .keywords("repeat, UV scale")
            .help("How many times the images repeat in U and V."),
        pair("uv_offset", &Own::offset)
            .label("Offset")
            .within(-100'000, 100'000)
            .keyable()
            .keywords("scroll, UV")
            .help("Shifts the images right and up, in their own widths and heights."),
        number("uv_rotation", &Own::rotation)
            .label("Texture rotation")
            .unit("°")
            .dragStep(0.5)
            .keyable()
            .help("Turns the images clockwise about their top left corner."),
        choice("alpha_mode", &Own::alphaMode, {"auto", "opaque", "mask", "blend"})
            .keywords("transparency, cutout, alpha clip")
            .help("What the texture's alpha does: nothing, cut holes, or blend. Auto follows the "
                  "image, or the model's own materials."),
        number("alpha_cutoff", &Own::alphaCutoff)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .when(isMaskedMaterial)
            .keywords("threshold")
            .help("Pixels with less alpha than this are left out."),
        flag("double_sided", &Own::doubleSided)
            .label("Double-sided")
            .keywords("backface culling, two-sided")
            .help(
                "Draws the back of each face too, unless a model's own material is single-sided."),
        flag("unlit", &Own::unlit)
            .keywords("shadeless, flat")
            .help("Shows the base colour as it is, whatever the light."),
        number("translucency", &Own::translucency)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("backlight, subsurface, thin, leaves")
            .help("How much of the light behind a thin surface shows through it, as in a leaf or a "
                  "curtain."),
    };
    for (PropertyBuilder<Own>& line : lines)
        line.appearanceOnly();
    return lines;
}

model::table::PropertyTable<DissolveSettings> dissolveTable() {
    using namespace model::table;
    using Own = DissolveSettings;
    return {
        choice("shape", &Own::shape, {"off", "noise", "plane", "sphere"})
            .label("Front")
            .help("The shape of the front: patches of noise, a plane that sweeps across, or a "
                  "sphere that grows."),
        number("amount", &Own::amount)
            .within(0, 1)
            .dragStep(0.003)
            .keyable()
            .when(isDissolving)
            .keywords("progress")
            .help("How far the front has gone. At 0 the surface is whole, and at 1 it is gone."),
        vector("direction", &Own::direction)
            .when(dissolvesBy<Own::Shape::Plane>)
            .help("The way that the plane travels, in the model's rest pose."),
        vector("centre", &Own::centre)
            .unit("m")
            .when(dissolvesBy<Own::Shape::Sphere>)
            .keywords("origin")
            .help("Where the sphere starts, from the middle of the model."),
        number("noise", &Own::noise)
            .within(0, 1)
            .dragStep(0.005)
            .when(hasRaggedFront)
            .help("How ragged the front is."),
        number("noise_size", &Own::noiseSize)
            .unit("m")
            .within(0.001, 10'000)
            .dragStep(0.002)
            .when(isDissolving)
            .help("The width of the patches of noise."),
        number("edge_width", &Own::edgeWidth)
            .within(0, 1)
            .dragStep(0.001)
            .keyable()
            .when(isDissolving)
            .help("The width of the glowing edge, as a part of the front's whole travel."),
        color("edge_color", &Own::edgeColor)
            .label("Edge colour")
            .keyable()
            .when(isDissolving)
            .help("The colour of the edge."),
        number("edge_brightness", &Own::edgeBrightness)
            .within(0, 1000)
            .dragStep(0.05)
            .keyable()
            .when(isDissolving)
            .help("Scales the edge's colour. Above 1, it can bloom."),
    };
}

model::AssetKey meshAssetKey(const std::string& mesh, MeshMaterials materials) {
    return {model::MediaType::Mesh, mesh,
            materials == MeshMaterials::Use ? model::withMaterialsOption : "ignore"};
}

} // namespace ember::sim
