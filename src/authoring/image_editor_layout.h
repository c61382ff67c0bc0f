#pragma once

#include "algo/geometry/polylines.h"
#include "algo/image/color.h"
#include "algo/image/footage.h"
#include "model/document.h"

namespace ember::authoring {

/// What the image editor above the viewport shows for an object that is edited in 2D. It holds no
/// images, so it is cheap to make.
struct ImageEditorLayout {
    struct Pane {
        image::FootagePtr footage; ///< Null if the file is missing or has not been chosen.
        std::size_t index;
        std::string title;
        bool isAssigned = true;

        /// The height of an image with this aspect ratio, in the units of its pins.
        std::function<double(double aspect)> heightOf = [](double) { return 1.0; };
    };

    /// A vector property, as a point to drag.
    struct Pin {
        std::size_t pane;
        glm::dvec2 position;
        image::Color color;
        model::ObjectId object;
        std::string path;
        bool isAlwaysKeyed = false;
        std::string label{};
    };

    struct Stroke {
        std::size_t pane;
        geometry::Polyline line;
        image::Color color;
    };

    std::string hint{};
    std::vector<Pane> panes{};
    std::vector<Pin> pins{};
    std::vector<Stroke> strokes{};
    std::vector<image::StopMotionFrame> stopMotionFrames{};

    /// The edits on offer. Each applies to the document that the layout was made from.
    std::function<model::ObjectId(model::Document&, std::size_t pane, glm::dvec2 from,
                                  glm::dvec2 to)>
        onDraw{};
    std::function<void(model::Document&, std::size_t pin)> onErase{};
    std::function<void(model::Document&, const std::vector<image::StopMotionFrame>&)> onArrange{};
};

} // namespace ember::authoring
