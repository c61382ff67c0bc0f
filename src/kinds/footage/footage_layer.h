#pragma once

#include "kinds/footage/layer_settings.h"

namespace ember::footage {

/// The settings of a footage layer. `footage_layer.cpp` describes each member.
struct FootageLayer : LayerSettings {
    enum class OutOfRangeMode { Hold, Loop, Transparent };

    std::string footage;
    double frameRate = 0;
    OutOfRangeMode outOfRange = OutOfRangeMode::Hold;
    Fit fit = Fit::Height;

    sim::Matte::Type matte = sim::Matte::Type::None;
    image::Color keyColor{0.1, 0.75, 0.25, 1};
    double tolerance = 0.1;
    double softness = 0.1;
    double spillSuppression = 1;
    std::string cleanPlate;
    std::string shadowedPlate;
    std::string shadowFill;
    image::Color shadowColor{0, 0, 0, 0.7};

    /// The index of the frame of `source` that the layer shows, if any. The settings must be
    /// evaluated at the context's time.
    std::optional<std::size_t> frameIndexIn(const image::Footage& source,
                                            const sim::EvalContext& context) const;
};

/// The frames per second at which a sequence of stills plays.
double sequenceRateOf(const FootageLayer& plate, const model::Document& document);

/// Whether the matte needs a clean or shadowed plate that has not been chosen.
bool isMissingPlates(const FootageLayer& plate);

} // namespace ember::footage
