#pragma once

#include "algo/image.h"
#include "core/result.h"

#include <deque>
#include <optional>

#include <sys/types.h>

namespace ember {

/// An `ffmpeg` that decodes a video from some frame on, and waits until each is taken. Unlike a
/// `QProcess` it belongs to no thread, so whichever wants a frame can go on with it.
class FrameStream {
public:
    struct Frame {
        std::int64_t stamp; ///< Its presentation time, in the stream's own units.
        bool isDamaged;
        Image picture{};
    };

    /// `input` are the arguments that open the file at or before the frame with the stamp `first`.
    /// `repairs` are filters to apply before all else, each with a comma after it.
    FrameStream(const std::vector<std::string>& input, const std::string& repairs,
                std::int64_t first);
    ~FrameStream();
    FrameStream(const FrameStream&) = delete;
    FrameStream& operator=(const FrameStream&) = delete;

    /// Nothing at the end, or if `ffmpeg` has failed or is stuck.
    std::optional<Frame> next();

private:
    bool read(void* into, std::size_t bytes);
    void readLog();

    pid_t process_ = 0;
    int pictures_ = -1;
    int log_ = -1;
    std::int64_t first_;
    std::string logLine_;
    bool heardOfDamage_ = false;
    std::deque<Frame> announced_;
};

} // namespace ember
