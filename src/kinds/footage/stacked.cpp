#include "kinds/footage/stacked.h"

#include "algo/procedural/sprites.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// Converts a mask to a polygon. A smooth mask is a cardinal spline, with a tension that turns the
/// four corners of a square into a circle.
std::vector<glm::vec2> cornersOf(const Stacked::Stencil& stencil) {
    const std::size_t count = stencil.points.size();
    const auto at = [&](std::size_t i) {
        return glm::dvec2(stencil.points[i % count].position + stencil.offset);
    };
    const double reach = count <= 4 ? 0.276 : 0.2;
    std::vector<glm::vec2> corners;
    for (std::size_t i = count; i < 2 * count; ++i) {
        const std::array hull{at(i), at(i) + (at(i + 1) - at(i - 1)) * reach,
                              at(i + 1) - (at(i + 2) - at(i)) * reach, at(i + 1)};
        for (int edge = 0; edge < (stencil.isSmooth ? edgesInACurve : 1); ++edge) {
            const double t = 1.0 * edge / edgesInACurve;
            const double s = 1 - t;
            corners.emplace_back(s * s * (s * hull[0] + 3 * t * hull[1]) +
                                 t * t * (3 * s * hull[2] + t * hull[3]));
        }
    }
    return corners;
}

} // namespace

table::Lines<Stacked> stackedLines() {
    using namespace table;
    using Stencil = Stacked::Stencil;
    return {
        choice("mode", &Stacked::mode,
               {"over", "add", "multiply", "screen", "darken", "lighten", "luminance"})
            .section("Layer")
            .label("Blend mode")
            .keyable()
            .optionLabels({{"over", "Normal"}, {"add", "Additive"}})
            .keywords("over, add, transfer mode")
            .help("Sets how the layer combines with the layers below. With Luminance, brighter "
                  "pixels are more opaque."),
        number("opacity", &Stacked::opacity)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("alpha, transparency, fade")
            .help("The opacity of the whole layer."),
        number("time_offset", &Stacked::timeOffset)
            .unit("s")
            .within(-longestSeconds, longestSeconds)
            .isTime()
            .keyable()
            .keywords("time remap, retime, start time")
            .help("Delays the layer by this long. Key it to slow, freeze or reverse the layer."),
        flag("backdrop", &Stacked::isBackdrop)
            .keywords("guide layer, reference")
            .help("Leaves the layer out of exports that have a transparent background."),
        flag("shows_matte", &Stacked::showsMatte)
            .label("Matte view")
            .keywords("alpha channel")
            .help("Shows the layer's opacity, from black to white, in place of its image."),
        list("masks", &Stacked::masks, "mask",
             Lines<Stencil>{flag("subtracts", &Stencil::subtracts)
                                .label("Subtract")
                                .keywords("invert, holdout")
                                .help("Makes the mask cut a hole in the layer."),
                            flag("smooth", &Stencil::isSmooth)
                                .keywords("spline, bezier")
                                .help("Draws the mask as a smooth curve through its points."),
                            number("feather", &Stencil::feather)
                                .within(0, 10)
                                .dragStep(0.001)
                                .keyable()
                                .keywords("blur, softness")
                                .help("The width of the mask's soft edge."),
                            number("opacity", &Stencil::opacity)
                                .label("Mask opacity")
                                .within(0, 1)
                                .dragStep(0.005)
                                .keyable()
                                .keywords("strength")
                                .help("Sets how strongly the mask affects the layer."),
                            vector("offset", &Stencil::offset)
                                .planar()
                                .within(-1000, 1000)
                                .dragStep(0.002)
                                .keyable()
                                .keywords("translate")
                                .help("Moves all the points of the mask together."),
                            list("points", &Stencil::points, "point",
                                 Lines<Stencil::Corner>{
                                     vector("position", &Stencil::Corner::position)
                                         .planar()
                                         .within(-1000, 1000)
                                         .dragStep(0.002)
                                         .keyable()
                                         .help("The position of the point in the layer's space.")})
                                .keywords("vertices")
                                .help("The points of the mask's outline. Drag them in the "
                                      "viewport, where Ctrl+click adds or removes one.")})
            .section("Masks")
            .keywords("roto, garbage matte, crop")
            .help("Outlines that limit the layer to their inside, or cut holes in it."),
    };
}

FootagePtr footageIn(const Document& document, const std::string& path) {
    const auto asset = document.assets().find({Media::Footage, path});
    return asset == document.assets().end() ? nullptr : asset->second.footage;
}

glm::dvec2 extentOf(double aspect, Stacked::Fit fit, const Document& document) {
    const double toWidth = document.settings().aspect() / aspect;
    const std::array heights{1.0, std::min(toWidth, 1.0), std::max(toWidth, 1.0)};
    return glm::dvec2(aspect, 1) * heights.at(static_cast<std::size_t>(fit));
}

ImagePtr pictureOf(const FootagePtr& footage, std::size_t index, FrameObject& shown) {
    const Result<ImagePtr> picture =
        footage ? footage->picture(index, Footage::Detail::Full) : placeholderImage();
    if (!picture) {
        shown.warnings.push_back(picture.error().cause);
        shown.readError = picture.error();
    }
    return picture ? *picture : placeholderImage();
}

void StackedBehaviour::stack(Layer layer, const Stacked& stacked, FrameObject& shown) {
    layer.mode = stacked.mode;
    layer.opacity = static_cast<float>(stacked.opacity);
    layer.masks = masksOf(stacked);
    layer.showsMatte = stacked.showsMatte;
    layer.isBackdrop = stacked.isBackdrop;

    shown.layer = std::make_shared<const Layer>(std::move(layer));
}

std::vector<Mask> masksOf(const Stacked& stacked) {
    std::vector<Mask> masks;
    std::size_t edges = 0;
    for (const Stacked::Stencil& stencil : stacked.masks) {
        Mask mask{cornersOf(stencil), static_cast<float>(stencil.feather),
                  static_cast<float>(stencil.opacity), stencil.subtracts};
        if ((edges += mask.corners.size()) > mostMaskEdges)
            break;
        masks.push_back(std::move(mask));
    }
    return masks;
}

} // namespace ember
