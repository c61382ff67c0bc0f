#pragma once

#include "model/property_table.h"
#include "sim/capabilities.h"

/// What all kinds of layer share.
namespace ember {

/// `stacked.cpp` says what each of these means.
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

/// A kind's own lines, and then those of any layer.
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
        .help("How it is sized to the scene's picture, before its own scale.");
}

/// Null if there is none, or it could not be opened.
FootagePtr footageIn(const Document& document, const std::string& path);

/// Of a picture with this aspect, in its object's space.
glm::dvec2 extentOf(double aspect, Stacked::Fit fit, const Document& document);

/// The placeholder if there is no footage, or with a warning if the frame is corrupt.
ImagePtr pictureOf(const FootagePtr& footage, std::size_t index, FrameObject& shown);

/// Every pixel is tested against every edge of a mask.
constexpr std::size_t mostMaskEdges = 1000;
constexpr int edgesInACurve = 8;

/// As many as fit within `mostMaskEdges`.
std::vector<Mask> masksOf(const Stacked& stacked);

/// The base of every kind of layer.
class StackedBehaviour : public Behaviour, public LayerProvider {
protected:
    /// Completes a layer that has its image and its extent, and puts it in the frame.
    static void stack(Layer layer, const Stacked& stacked, FrameObject& shown);
};

} // namespace ember
