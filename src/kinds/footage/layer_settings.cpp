#include "kinds/footage/layer_settings.h"

#include "algo/procedural/sprites.h"

#include <fmt/format.h>

namespace ember::footage {
namespace {

/// Converts a mask to a polygon. A smooth mask is a cardinal spline, with a tension that turns the
/// four corners of a square into a circle.
std::vector<glm::vec2> tessellateMask(const LayerSettings::MaskSettings& maskSettings) {
    const std::size_t count = maskSettings.points.size();
    const auto at = [&](std::size_t i) {
        return glm::dvec2(maskSettings.points[i % count].position + maskSettings.offset);
    };
    const double tension = count <= 4 ? 0.276 : 0.2;
    std::vector<glm::vec2> corners;
    for (std::size_t i = count; i < 2 * count; ++i) {
        const std::array bezier{at(i), at(i) + (at(i + 1) - at(i - 1)) * tension,
                                at(i + 1) - (at(i + 2) - at(i)) * tension, at(i + 1)};
        for (int edge = 0; edge < (maskSettings.isSmooth ? edgesPerMaskSegment : 1); ++edge) {
            const double t = 1.0 * edge / edgesPerMaskSegment;
            const double s = 1 - t;
            corners.emplace_back(s * s * (s * bezier[0] + 3 * t * bezier[1]) +
                                 t * t * (3 * s * bezier[2] + t * bezier[3]));
        }
    }
    return corners;
}

} // namespace

model::table::PropertyTable<LayerSettings> layerSettingsTable() {
    using namespace model::table;
    using MaskSettings = LayerSettings::MaskSettings;
    return {
        choice("mode", &LayerSettings::blendMode,
               {"over", "add", "multiply", "screen", "darken", "lighten", "luminance"})
            .section("Layer")
            .label("Blend mode")
            .keyable()
            .optionLabels({{"over", "Normal"}, {"add", "Additive"}})
            .keywords("over, add, transfer mode")
            .help("Sets how the layer combines with the layers below. With Luminance, brighter "
                  "pixels are more opaque."),
        number("opacity", &LayerSettings::opacity)
            .within(0, 1)
            .dragStep(0.005)
            .keyable()
            .keywords("alpha, transparency, fade")
            .help("The opacity of the whole layer."),
        number("time_offset", &LayerSettings::timeOffset)
            .unit("s")
            .within(-maxSceneSeconds, maxSceneSeconds)
            .isTime()
            .keyable()
            .keywords("time remap, retime, start time")
            .help("Delays the layer by this long. Key it to slow, freeze or reverse the layer."),
        flag("backdrop", &LayerSettings::isBackdrop)
            .keywords("guide layer, reference")
            .help("Leaves the layer out of exports that have a transparent background."),
        flag("shows_matte", &LayerSettings::showsMatte)
            .label("Matte view")
            .keywords("alpha channel")
            .help("Shows the layer's opacity, from black to white, in place of its image."),
        list("masks", &LayerSettings::masks, "mask",
             PropertyTable<MaskSettings>{
                 flag("subtracts", &MaskSettings::subtracts)
                     .label("Subtract")
                     .keywords("invert, holdout")
                     .help("Makes the mask cut a hole in the layer."),
                 flag("smooth", &MaskSettings::isSmooth)
                     .keywords("spline, bezier")
                     .help("Draws the mask as a smooth curve through its points."),
                 number("feather", &MaskSettings::feather)
                     .within(0, 10)
                     .dragStep(0.001)
                     .keyable()
                     .keywords("blur, softness")
                     .help("The width of the mask's soft edge."),
                 number("opacity", &MaskSettings::opacity)
                     .label("Mask opacity")
                     .within(0, 1)
                     .dragStep(0.005)
                     .keyable()
                     .keywords("strength")
                     .help("Sets how strongly the mask affects the layer."),
                 vector("offset", &MaskSettings::offset)
                     .planar()
                     .within(-1000, 1000)
                     .dragStep(0.002)
                     .keyable()
                     .keywords("translate")
                     .help("Moves all the points of the mask together."),
                 list("points", &MaskSettings::points, "point",
                      PropertyTable<MaskSettings::ControlPoint>{
                          vector("position", &MaskSettings::ControlPoint::position)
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

image::FootagePtr findFootage(const model::Document& document, const std::string& path) {
    const auto asset = document.assets().find({model::MediaType::Footage, path});
    return asset == document.assets().end() ? nullptr : asset->second.footage;
}

glm::dvec2 fittedExtentOf(double aspect, LayerSettings::Fit fit, const model::Document& document) {
    const double toWidth = document.settings().aspect() / aspect;
    const std::array heights{1.0, std::min(toWidth, 1.0), std::max(toWidth, 1.0)};
    return glm::dvec2(aspect, 1) * heights.at(static_cast<std::size_t>(fit));
}

image::ImagePtr readFrameOrPlaceholder(const image::FootagePtr& footage, std::size_t index,
                                       sim::FrameObject& frameObject) {
    const Result<image::ImagePtr> image =
        footage ? footage->readFrame(index, image::Footage::Detail::Full)
                : procedural::placeholderImage();
    if (!image) {
        frameObject.warnings.push_back(image.error().message);
        frameObject.readError = image.error();
    }
    return image ? *image : procedural::placeholderImage();
}

void LayerBehaviour::submitLayer(sim::Layer layer, const LayerSettings& settings,
                                 sim::FrameObject& frameObject) {
    layer.mode = settings.blendMode;
    layer.opacity = static_cast<float>(settings.opacity);
    layer.masks = buildMasks(settings);
    layer.showsMatte = settings.showsMatte;
    layer.isBackdrop = settings.isBackdrop;

    frameObject.layer = std::make_shared<const sim::Layer>(std::move(layer));
}

std::vector<sim::Mask> buildMasks(const LayerSettings& settings) {
    std::vector<sim::Mask> masks;
    std::size_t edges = 0;
    for (const LayerSettings::MaskSettings& maskSettings : settings.masks) {
        sim::Mask mask{tessellateMask(maskSettings), static_cast<float>(maskSettings.feather),
                       static_cast<float>(maskSettings.opacity), maskSettings.subtracts};
        if ((edges += mask.corners.size()) > maxMaskEdges)
            break;
        masks.push_back(std::move(mask));
    }
    return masks;
}

} // namespace ember::footage
