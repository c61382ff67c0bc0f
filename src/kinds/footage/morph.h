#pragma once

#include "kinds/footage/layer_settings.h"

namespace ember::footage {

/// The limit exists because every pixel is tested against every feature line.
constexpr std::size_t maxFeatureLines = 100;

/// The settings of a layer that morphs one image into another. `morph.cpp` describes each member.
struct MorphSettings : LayerSettings {
    struct FeatureLine {
        glm::dvec3 fromStart{-0.1, 0, 0};
        glm::dvec3 fromEnd{0.1, 0, 0};
        glm::dvec3 toStart{-0.1, 0, 0};
        glm::dvec3 toEnd{0.1, 0, 0};
    };

    std::string from;
    std::string to;
    Fit fit = Fit::Height;
    double warp = 0.5;
    double dissolve = 0.5;
    std::vector<FeatureLine> lines;
};

/// The frame of one of a morph's two files that shows at a time. The footage is null if the file is
/// missing.
std::pair<image::FootagePtr, std::size_t> footageFrameOf(const std::string& file,
                                                         const MorphSettings& morph,
                                                         const sim::EvalContext& context);

/// The property keys of a feature line's four end points.
inline constexpr std::array featureEndKeys{"from_start", "from_end", "to_start", "to_end"};

} // namespace ember::footage
