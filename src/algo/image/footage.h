#pragma once

#include "algo/image/image.h"
#include "core/result.h"
#include "core/time.h"

#include <algorithm>

namespace ember::image {

/// A video or image sequence that is too large for memory, so frames are read on demand. A frame is
/// the same whenever, and on whichever thread, it is read.
class Footage {
public:
    /// A thumbnail is faster to read, and is enough for previews and averages.
    enum class Detail { Full, Thumbnail };

    virtual ~Footage() = default;

    /// On failure, the error's message names the frame.
    virtual Result<ImagePtr> readFrame(std::size_t index, Detail detail) const = 0;

    std::size_t frameCount() const { return startTimes.size() - 1; }

    /// An image sequence plays at `stillsRate`, and a video at its own rate. Times beyond either
    /// end give the first or last frame.
    std::size_t indexAt(double seconds, double stillsRate) const {
        // Some containers round their times to milliseconds.
        const double position = rate > 0 ? seconds + 0.0015 : seconds * stillsRate + 1e-4;
        return std::upper_bound(startTimes.begin() + 1, startTimes.end() - 1, position) -
               startTimes.begin() - 1;
    }
    double duration(double stillsRate) const {
        return startTimes.back() / (rate > 0 ? 1 : stillsRate);
    }

    double rate = 0; ///< A video's nominal frames per second; 0 for an image sequence.

    /// The start time of each frame, then the end time of the last frame: in seconds for a video,
    /// and in frames for an image sequence.
    std::vector<double> startTimes;
    std::vector<std::string> fileNames; ///< An image sequence's files, without their folder.
};

using FootagePtr = std::shared_ptr<const Footage>;

/// One photograph of a stop-motion film, with its start time and duration.
struct StopMotionFrame {
    FootagePtr footage;
    std::size_t index;
    std::int64_t holdFrames; ///< In frames.
    Ticks start = 0;
};

} // namespace ember::image
