#pragma once

#include "algo/geometry/outline.h"
#include "algo/image/color.h"
#include "algo/image/footage.h"
#include "model/document.h"

namespace ember {

/// What the image editor above the viewport shows for an object that is edited in 2D. It holds no
/// images, so it is cheap to make.
struct Easel {
    struct Pane {
        FootagePtr footage; ///< Null if the file is missing or has not been chosen.
        std::size_t index;
        std::string title;
        bool isChosen = true;

        /// The height of an image with this aspect ratio, in the units of its pins.
        std::function<double(double aspect)> heightOf = [](double) { return 1.0; };
    };

    /// A vector property, as a point to drag.
    struct Pin {
        std::size_t pane;
        glm::dvec2 place;
        Color color;
        ObjectId object;
        std::string path;
        bool isAlwaysKeyed = false;
        std::string label{};
    };

    struct Stroke {
        std::size_t pane;
        Polyline line;
        Color color;
    };

    std::string hint{};
    std::vector<Pane> panes{};
    std::vector<Pin> pins{};
    std::vector<Stroke> strokes{};
    std::vector<Cel> cels{};

    /// The edits on offer. Each applies to the document that the layout was made from.
    std::function<ObjectId(Document&, std::size_t pane, glm::dvec2 from, glm::dvec2 to)> draw{};
    std::function<void(Document&, std::size_t pin)> erase{};
    std::function<void(Document&, const std::vector<Cel>&)> arrange{};
};

} // namespace ember
