#include "kinds/titles/svg_shape.h"

#include "core/memoize.h"
#include "kinds/titles/extrusion_behaviour.h"
#include "kinds/titles/titles.h"

namespace ember::titles {
namespace {

ExtrudedPartsPtr regionsOf(const SvgShape& svg, const model::Assets& assets) {
    constexpr std::size_t cachedDrawings = 64;
    const auto asset = assets.find({model::MediaType::Svg, svg.file});
    const std::shared_ptr<const geometry::VectorArt> art =
        asset == assets.end() ? nullptr : asset->second.vectorArt;
    return memoize<ExtrudedParts, cachedDrawings>(
        std::tuple(art, static_cast<const geometry::ExtrusionProfile&>(svg), svg.width,
                   svg.usesFileColors),
        [&] {
            std::vector<geometry::Mesh> meshes;
            std::vector<glm::vec4> colors;
            for (std::size_t i = 0; art && i < art->regions.size(); ++i) {
                meshes.push_back(
                    geometry::extrude(art->regions[i].shape, svg.width, glm::dvec2(0), svg));
                colors.push_back(svg.usesFileColors ? art->regions[i].color : glm::vec4(1));
            }
            return ExtrudedParts(std::move(meshes), std::move(colors));
        });
}

model::Properties svgShapeProperties() {
    using namespace model::table;
    return extrusionProperties<SvgShape>(
        {
            mediaFile(model::MediaType::Svg, "file", &SvgShape::file, {""})
                .section("SVG")
                .keywords("logo, vector, drawing")
                .help("The SVG file. It is read again whenever it changes."),
            number("width", &SvgShape::width)
                .unit("m")
                .within(0, 10'000)
                .keyable()
                .keywords("size")
                .help("The width of the drawing in the scene."),
            flag("file_colors", &SvgShape::usesFileColors)
                .label("File's colours")
                .appearanceOnly()
                .help("Uses the file's fill and stroke colours. Turn it off to recolour a black "
                      "logo."),
        },
        "regions", "Region animation");
}

SvgShape svgShapeTemplate() {
    SvgShape svg;
    svg.depth = 0.15;
    svg.bevel = 0.008;
    svg.material.roughness = 0.45;
    return svg;
}

} // namespace

const model::Kind& svgKind() {
    static const model::Kind kind =
        model::makeKind<SvgShape>("svg",
                                  "The shapes of an SVG file, such as a logo, flat or extruded.",
                                  svgShapeProperties())
            .withBehaviour<ExtrusionBehaviourOf<SvgShape, regionsOf>>()
            .withRoles({model::ObjectRole::Shape, model::ObjectRole::Surface,
                        model::ObjectRole::Extrusion})
            .withTemplates({{"SVG shape", "svg", svgShapeTemplate(), {0, 1, 0}}}, "Titles");
    return kind;
}

} // namespace ember::titles
