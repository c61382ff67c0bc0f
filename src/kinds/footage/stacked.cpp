#include "kinds/footage/stacked.h"

#include "algo/procedural/sprites.h"

#include <fmt/format.h>

namespace ember {
namespace {

/// A smooth one is a cardinal spline, as taut as makes a square's corners a circle.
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
            .keyable()
            .help("How it combines with what is under it. By luminance, it is as opaque as it is "
                  "bright."),
        number("opacity", &Stacked::opacity)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .help("Of all of it."),
        number("time_offset", &Stacked::timeOffset)
            .unit("s")
            .within(-longestSeconds, longestSeconds)
            .isTime()
            .keyable()
            .help("How much later it plays. Key it to slow, freeze or reverse it."),
        flag("backdrop", &Stacked::isBackdrop).help("Whether a transparent export leaves it out."),
        flag("shows_matte", &Stacked::showsMatte)
            .label("Matte view")
            .help("Show how opaque it is, from black to white, in place of the picture."),
        list("masks", &Stacked::masks, "mask",
             Lines<Stencil>{
                 flag("subtracts", &Stencil::subtracts).help("Whether it cuts a hole."),
                 flag("smooth", &Stencil::isSmooth).help("Whether it curves through its points."),
                 number("feather", &Stencil::feather)
                     .within(0, 10)
                     .dragStep(0.001)
                     .keyable()
                     .help("The width of its soft edge."),
                 number("opacity", &Stencil::opacity)
                     .within(0, 1)
                     .dragStep(0.005)
                     .keyable()
                     .help("How much it counts."),
                 vector("offset", &Stencil::offset)
                     .planar()
                     .within(-1000, 1000)
                     .dragStep(0.002)
                     .keyable()
                     .help("Moves all its points."),
                 list("points", &Stencil::points, "point",
                      Lines<Stencil::Corner>{vector("position", &Stencil::Corner::position)
                                                 .planar()
                                                 .within(-1000, 1000)
                                                 .dragStep(0.002)
                                                 .keyable()
                                                 .help("In the layer's space.")})
                     .help("Drag them in the viewport, where Ctrl+click adds or removes one.")})
            .section("Masks")
            .help("Outlines that it shows only inside, or only outside."),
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
