#pragma once

#include "sim/seekable_simulation.h"

namespace ember::sim {

/// A scene made to repeat exactly over a range of its frames.
struct SeamlessLoop {
    /// The longest warm-up. A state that needs more does not loop exactly.
    static constexpr double maxWarmUpSeconds = 120;

    model::DocumentPtr document;

    /// The effect starts empty this many frames before the loop, and has died away this many after.
    std::int64_t warmUpFrames = 0;

    /// Describes each animation whose speed was noticeably changed to fit the loop.
    std::vector<std::string> notes{};
};

/// `document` must not be resolved. It emits for `periods` loops.
SeamlessLoop makeSeamlessLoop(const model::Document& document, FrameRange frames, int periods = 1);

/// The document with its tracks made to repeat over `loop`. `notes` receives the changes of speed.
model::Document loopDocument(const model::Document& document, const Loop& loop,
                             std::vector<std::string>& notes);

/// How long a resolved document must run before its state can repeat.
Ticks warmUpTimeOf(const model::Document& document);

/// Describes what would jump at the loop's seam, naming each object. It compares the two ends of
/// the loop period, so it works for every kind. Only lights and the objects that pass `isRelevant`
/// are checked. Nothing if `interrupted`.
std::optional<std::vector<std::string>>
findSeams(const model::DocumentPtr& looped,
          const std::function<bool(const model::ObjectId&)>& isRelevant,
          const std::function<bool()>& interrupted);

} // namespace ember::sim
