#pragma once

#include "kinds/footage/stacked.h"

namespace ember {

/// The limit exists because every pixel is tested against every feature line.
constexpr std::size_t mostFeatures = 100;

/// The settings of a layer that morphs one image into another. `morph.cpp` describes each member.
struct Metamorphosis : Stacked {
    struct Feature {
        glm::dvec3 fromStart{-0.1, 0, 0};
        glm::dvec3 fromEnd{0.1, 0, 0};
        glm::dvec3 toStart{-0.1, 0, 0};
        glm::dvec3 toEnd{0.1, 0, 0};
    };

    std::string from;
    std::string to;
    Fit fit = Fit::Height;
    double warp = 0.5;
    double blend = 0.5;
    std::vector<Feature> lines;
};

/// The frame of one of a morph's two files that shows at a time. The footage is null if the file is
/// missing.
std::pair<FootagePtr, std::size_t> footageFrameOf(const std::string& file,
                                                  const Metamorphosis& morph, const Moment& moment);

/// The property keys of a feature line's four end points.
inline constexpr std::array featureEnds{"from_start", "from_end", "to_start", "to_end"};

} // namespace ember
