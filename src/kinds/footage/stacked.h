#pragma once

#include "model/property_table.h"
#include "sim/capabilities.h"

/// Settings and helpers that all kinds of compositing layer share.
namespace ember {

/// The compositing settings of a layer. `layer_settings.cpp` describes each member.
struct Stacked {
    struct Stencil {
        struct Corner {
            glm::dvec3 position{0};
        };

        bool subtracts = false;
        bool isSmooth = false;
        double feather = 0;
        double opacity = 1;
        glm::dvec3 offset{0};
        std::vector<Corner> points{
            {{-0.3, -0.3, 0}}, {{0.3, -0.3, 0}}, {{0.3, 0.3, 0}}, {{-0.3, 0.3, 0}}};
    };

    enum class Fit { Height, Inside, Cover };

    Layer::Mode mode = Layer::Mode::Over;
    double opacity = 1;
    double timeOffset = 0;
    bool isBackdrop = false;
    bool showsMatte = false;
    std::vector<Stencil> masks;
};

table::Lines<Stacked> stackedLines();

/// A kind's own properties, followed by those that every layer has.
template <class Own>
Properties layerProperties(table::Lines<Own> lines) {
    for (const table::Line<Stacked>& line : stackedLines())
        lines.push_back(line.template in<Own>());
    return table::properties(lines);
}

template <class Own>
table::Line<Own> footageFile(const char* key, std::string Own::*member) {
    return table::mediaFile(Media::Footage, key, member, {""});
}

template <class Own>
table::Line<Own> fitChoice(Stacked::Fit Own::*member) {
    return table::choice("fit", member, {"height", "inside", "cover"})
        .keywords("contain, fill, letterbox")
        .help("Sets how the image is sized to the scene's frame, before the layer's own scale is "
              "applied.");
}

/// The footage at `path`, or null if there is none or it could not be opened.
FootagePtr footageIn(const Document& document, const std::string& path);

/// The size, in its object's space, of an image with this aspect ratio.
glm::dvec2 extentOf(double aspect, Stacked::Fit fit, const Document& document);

/// Reads a frame. It returns the placeholder image if there is no footage, or if the frame is
/// corrupt, which also adds a warning.
ImagePtr pictureOf(const FootagePtr& footage, std::size_t index, FrameObject& shown);

/// The limit exists because every pixel is tested against every mask edge.
constexpr std::size_t mostMaskEdges = 1000;
constexpr int edgesInACurve = 8;

/// The layer's masks as polygons, as many as fit within `maxMaskEdges`.
std::vector<Mask> masksOf(const Stacked& stacked);

/// The base of every kind of layer.
class StackedBehaviour : public Behaviour, public LayerProvider {
protected:
    /// Completes a layer that has its image and its extent, and puts it in the frame.
    static void stack(Layer layer, const Stacked& stacked, FrameObject& shown);
};

} // namespace ember
