#pragma once

#include "kinds/footage/layer_settings.h"

namespace ember::footage {

/// The settings of a layer that plays a folder of photographs. `stop_motion.cpp` describes each
/// member.
struct StopMotion : LayerSettings {
    struct Exposure {
        std::string name;
        std::int64_t hold = 2;
    };

    std::string folder;
    Fit fit = Fit::Inside;
    std::int64_t hold = 2;
    std::int64_t deflicker = 0;
    std::int64_t onionSkins = 1;
    std::vector<Exposure> frames;
};

/// The photographs in playing order: the listed ones and then the rest, so that a new one comes
/// last.
std::vector<image::StopMotionFrame> photographsOf(const StopMotion& film,
                                                  const model::Document& document);

/// The layer for the photograph that is `framesBack` places before the current one, or nothing if
/// that is before the first. Read errors are added to `frameObject`.
std::optional<sim::Layer> photographLayer(const StopMotion& film, const sim::EvalContext& context,
                                          std::ptrdiff_t framesBack, sim::FrameObject& frameObject);

} // namespace ember::footage
