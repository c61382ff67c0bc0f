#pragma once

#include "kinds/footage/stacked.h"

namespace ember {

/// The settings of a layer that plays a folder of photographs. `stop_motion.cpp` describes each
/// member.
struct StopMotion : Stacked {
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
std::vector<Cel> celsOf(const StopMotion& film, const Document& document);

/// The layer for the photograph that is `framesBack` places before the current one, or nothing if
/// that is before the first. Read errors are added to `frameObject`.
std::optional<Layer> photographLayer(const StopMotion& film, const Moment& moment,
                                     std::ptrdiff_t back, FrameObject& shown);

} // namespace ember
