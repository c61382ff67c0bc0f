#pragma once

#include "sim/simulation.h"

namespace ember {

/// A scene made to repeat exactly over a range of its frames.
struct SeamlessLoop {
    /// The longest warm-up. A state that needs more does not loop exactly.
    static constexpr double longestSettlingSeconds = 120;

    DocumentPtr document;

    /// The effect starts empty this many frames before the loop, and has died away this many after.
    std::int64_t settlingFrames = 0;

    /// Describes each animation whose speed was noticeably changed to fit the loop.
    std::vector<std::string> notes{};
};

SeamlessLoop makeLoop(const Document& document, FrameRange frames);

/// Describes what would jump at the loop's seam, naming each object. It compares the two ends of
/// the loop period, so it works for every kind. Only lights and the objects that pass `isRelevant`
/// are checked. Nothing if `interrupted`.
std::optional<std::vector<std::string>>
findSeams(const DocumentPtr& looped, const std::function<bool(const ObjectId&)>& matters,
          const std::function<bool()>& interrupted);

} // namespace ember
