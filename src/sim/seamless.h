#pragma once

#include "sim/simulation.h"

namespace ember {

/// A scene made to repeat exactly over a range of its frames.
struct SeamlessLoop {
    /// A state that remembers further back than this is not waited for.
    static constexpr double longestSettlingSeconds = 120;

    DocumentPtr document;

    /// It starts from nothing this many frames before the lap, and has died away this many after.
    std::int64_t settlingFrames = 0;

    /// What runs at a noticeably different pace in order to fit.
    std::vector<std::string> notes{};
};

SeamlessLoop makeLoop(const Document& document, FrameRange frames);

/// What would jump at the seam, each in a phrase that names its object. It is found by comparing
/// the lap's two ends, so it holds for every kind. Only lights and those that `matter` count.
/// Nothing if `interrupted`.
std::optional<std::vector<std::string>>
findSeams(const DocumentPtr& looped, const std::function<bool(const ObjectId&)>& matters,
          const std::function<bool()>& interrupted);

} // namespace ember
