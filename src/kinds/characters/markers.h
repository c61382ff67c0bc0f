#pragma once

#include "model/document.h"

namespace ember::characters {

/// The settings of a set of motion capture markers. `markers.cpp` documents each member.
struct MarkerCloud {
    struct MarkerBinding {
        std::string marker;
        std::string joint;
    };

    struct TrackerView {
        model::ObjectId tracker;
    };

    std::string file;
    std::vector<TrackerView> views;
    double tolerance = 4;
    double start = 0;
    double maxGap = 0;
    double smoothing = 0;
    double pointSize = 7;
    image::Color color{1, 0.85, 0.4, 1};
    std::vector<MarkerBinding> bindings;
};

inline bool isTriangulated(const MarkerCloud& cloud) {
    return cloud.file.empty();
}

/// The markers from the file or, with no file, triangulated from the views. Null if there are none.
rigs::MarkerSetPtr markersOf(const model::Document& document, const MarkerCloud& cloud);

} // namespace ember::characters
