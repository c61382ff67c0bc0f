#pragma once

#include "model/document.h"

namespace ember {

/// The settings of a set of motion capture markers. `markers.cpp` documents each member.
struct MarkerCloud {
    struct Riding {
        std::string marker;
        std::string joint;
    };

    struct Camera {
        ObjectId tracker;
    };

    std::string file;
    std::vector<Camera> views;
    double tolerance = 4;
    double start = 0;
    double longestGap = 0;
    double smoothing = 0;
    double pixels = 7;
    Color color{1, 0.85, 0.4, 1};
    std::vector<Riding> bones;
};

inline bool isFilmed(const MarkerCloud& cloud) {
    return cloud.file.empty();
}

/// The markers from the file or, with no file, triangulated from the views. Null if there are none.
MarkersPtr markersOf(const Document& document, const MarkerCloud& cloud);

} // namespace ember
