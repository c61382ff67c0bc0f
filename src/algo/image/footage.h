#pragma once

#include "algo/image/image.h"
#include "core/result.h"
#include "core/time.h"

#include <algorithm>

namespace ember {

/// A run of pictures, too many to hold, which are read as they are asked for. A picture is the same
/// whenever, and on whatever thread, that is.
class Footage {
public:
    /// A small picture is quicker to get, for thumbnails and averages.
    enum class Detail { Full, Small };

    virtual ~Footage() = default;

    /// An error's cause names the frame.
    virtual Result<ImagePtr> picture(std::size_t index, Detail detail) const = 0;

    std::size_t count() const { return starts.size() - 1; }

    /// Stills play at `stillsRate`, and a video at its own. It holds beyond its ends.
    std::size_t indexAt(double seconds, double stillsRate) const {
        // Some containers round their times to milliseconds.
        const double place = rate > 0 ? seconds + 0.0015 : seconds * stillsRate + 1e-4;
        return std::upper_bound(starts.begin() + 1, starts.end() - 1, place) - starts.begin() - 1;
    }
    double duration(double stillsRate) const { return starts.back() / (rate > 0 ? 1 : stillsRate); }

    double rate = 0; ///< A video's usual frames a second; 0 for stills.

    /// When each picture starts, and then when the last ends: in seconds, or for stills in frames.
    std::vector<double> starts;
    std::vector<std::string> names; ///< Of stills' files, without their folder.
};

using FootagePtr = std::shared_ptr<const Footage>;

/// One photograph of a stop-motion film, and when it shows.
struct Cel {
    FootagePtr footage;
    std::size_t index;
    std::int64_t hold; ///< In frames.
    Ticks start = 0;
};

} // namespace ember
