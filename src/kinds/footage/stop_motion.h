#pragma once

#include "kinds/footage/stacked.h"

namespace ember {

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

/// The photographs that are listed, and then the rest, so that a new one comes last.
std::vector<Cel> celsOf(const StopMotion& film, const Document& document);

/// The layer of the photograph that is `back` places before the one at the moment's time. Nothing
/// if that is before the first. Errors in reading it are added to `shown`.
std::optional<Layer> photographLayer(const StopMotion& film, const Moment& moment,
                                     std::ptrdiff_t back, FrameObject& shown);

} // namespace ember
