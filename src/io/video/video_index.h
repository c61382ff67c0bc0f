#pragma once

#include "core/result.h"

#include <set>
#include <vector>

namespace ember::io {

/// A video's frames in the order in which they are shown, known without decoding them.
struct VideoIndex {
    std::string codec;
    int height = 0;
    bool hasFpsMode = true; ///< Whether this ffmpeg has the `-fps_mode` option.

    double timeBase = 0; ///< Seconds in one unit of a timestamp.
    double rate = 0;
    std::vector<double> startTimes; ///< In seconds, followed by the time when the last frame ends.

    /// Without presentation timestamps, frames are numbered from 0 and none can be sought.
    bool hasPts = true;
    std::vector<std::int64_t> timestamps;
    std::set<std::int64_t> keyframeTimestamps;
    std::vector<std::size_t> corruptFrames;
};

/// Reads the list of packets that ffmpeg's `framecrc` format gives.
Result<VideoIndex> readVideoIndex(const std::string& framecrc);

} // namespace ember::io
