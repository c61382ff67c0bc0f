#pragma once

#include "kinds/footage/stacked.h"

namespace ember {

/// The settings of a footage layer. `footage_layer.cpp` describes each member.
struct Plate : Stacked {
    enum class Beyond { Hold, Loop, Clear };

    std::string footage;
    double rate = 0;
    Beyond beyond = Beyond::Hold;
    Fit fit = Fit::Height;

    Matte::Type matte = Matte::Type::None;
    Color key{0.1, 0.75, 0.25, 1};
    double tolerance = 0.1;
    double softness = 0.1;
    double spill = 1;
    std::string cleanPlate;
    std::string shadowedPlate;
    std::string shadowFill;
    Color shadowColor{0, 0, 0, 0.7};

    /// The index of the frame of `source` that the layer shows, if any. The settings must be
    /// evaluated at the context's time.
    std::optional<std::size_t> indexIn(const Footage& reel, const Moment& moment) const;
};

/// The frames per second at which a sequence of stills plays.
double stillsRateOf(const Plate& plate, const Document& document);

/// Whether the matte needs a clean or shadowed plate that has not been chosen.
bool isLacking(const Plate& plate);

} // namespace ember
