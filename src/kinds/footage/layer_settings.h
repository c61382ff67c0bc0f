#pragma once

#include "model/property_table.h"
#include "sim/capabilities.h"

/// Settings and helpers that all kinds of compositing layer share.
namespace ember::footage {

/// The compositing settings of a layer. `layer_settings.cpp` describes each member.
struct LayerSettings {
    struct MaskSettings {
        struct ControlPoint {
            glm::dvec3 position{0};
        };

        bool subtracts = false;
        bool isSmooth = false;
        double feather = 0;
        double opacity = 1;
        glm::dvec3 offset{0};
        std::vector<ControlPoint> points{
            {{-0.3, -0.3, 0}}, {{0.3, -0.3, 0}}, {{0.3, 0.3, 0}}, {{-0.3, 0.3, 0}}};
    };

    enum class Fit { Height, Inside, Cover };

    sim::Layer::Mode blendMode = sim::Layer::Mode::Over;
    double opacity = 1;
    double timeOffset = 0;
    bool isBackdrop = false;
    bool showsMatte = false;
    std::vector<MaskSettings> masks;
};

/// A layer of one colour.
struct SolidLayer : LayerSettings {
    image::Color color{0, 0, 0, 1};
};

model::table::PropertyTable<LayerSettings> layerSettingsTable();

/// A kind's own properties, followed by those that every layer has.
template <class Own>
model::Properties layerProperties(model::table::PropertyTable<Own> lines) {
    for (const model::table::PropertyBuilder<LayerSettings>& line : layerSettingsTable())
        lines.push_back(line.template in<Own>());
    return model::table::properties(lines);
}

template <class Own>
model::table::PropertyBuilder<Own> footageFile(const char* key, std::string Own::*member) {
    return model::table::mediaFile(model::MediaType::Footage, key, member, {""});
}

template <class Own>
model::table::PropertyBuilder<Own> fitProperty(LayerSettings::Fit Own::*member) {
    return model::table::choice("fit", member, {"height", "inside", "cover"})
        .keywords("contain, fill, letterbox")
        .help("Sets how the image is sized to the scene's frame, before the layer's own scale is "
              "applied.");
}

/// The footage at `path`, or null if there is none or it could not be opened.
image::FootagePtr findFootage(const model::Document& document, const std::string& path);

/// The size, in its object's space, of an image with this aspect ratio.
glm::dvec2 fittedExtentOf(double aspect, LayerSettings::Fit fit, const model::Document& document);

/// Reads a frame. It returns the placeholder image if there is no footage, or if the frame is
/// corrupt, which also adds a warning.
image::ImagePtr readFrameOrPlaceholder(const image::FootagePtr& footage, std::size_t index,
                                       sim::FrameObject& frameObject);

/// The limit exists because every pixel is tested against every mask edge.
constexpr std::size_t maxMaskEdges = 1000;
constexpr int edgesPerMaskSegment = 8;

/// The layer's masks as polygons, as many as fit within `maxMaskEdges`.
std::vector<sim::Mask> buildMasks(const LayerSettings& settings);

/// The base of every kind of layer.
class LayerBehaviour : public sim::Behaviour, public sim::LayerProvider {
protected:
    /// Completes a layer that has its image and its extent, and puts it in the frame.
    static void submitLayer(sim::Layer layer, const LayerSettings& settings,
                            sim::FrameObject& frameObject);
};

} // namespace ember::footage
