#pragma once

#include "algo/image/image.h"
#include "core/result.h"
#include "io/video/video_color.h"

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

    /// How to decode one video.
    struct Options {
        std::string repairs{};  ///< Filters to apply before all else, each with a comma after it.
        int largestSide = 0;    ///< Larger frames are shrunk to this, unless it is 0.
        bool hasFpsMode = true; ///< ffmpeg 5.1 renamed `-vsync` to `-fps_mode`.
        std::optional<VideoColorConverter> converter{};
    };

    /// `input` are the arguments that open the file at or before the frame with the stamp `first`.
    /// `options` must outlive it.
    FrameStream(const std::vector<std::string>& input, const Options& options, std::int64_t first);
    ~FrameStream();
    FrameStream(const FrameStream&) = delete;
    FrameStream& operator=(const FrameStream&) = delete;

    /// Nothing at the end, or if `ffmpeg` has failed or is stuck.
    std::optional<Frame> next();

    /// What `ffmpeg` has reported as errors so far, a line each.
    const std::string& errors() const { return errors_; }

private:
    bool read(void* into, std::size_t bytes);
    std::optional<Image> readPicture(glm::ivec2 size);
    void readLog();
    void noteLogLine(const std::string& text);

    const Options& options_;

    pid_t process_ = 0;
    int pictures_ = -1;
    int log_ = -1;
    std::int64_t first_;
    std::string logLine_;
    std::string errors_;
    bool heardOfDamage_ = false;
    std::deque<Frame> announced_;
};

} // namespace ember
