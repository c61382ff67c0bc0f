#pragma once

#include "algo/image/image.h"
#include "core/result.h"
#include "io/video/video_color.h"

#include <deque>
#include <optional>

#include <sys/types.h>

namespace ember {

/// An `ffmpeg` process that decodes a video from a given frame onwards, blocking until each frame
/// is read. Unlike a `QProcess` it has no thread affinity, so any thread can read the next frame.
class FrameStream {
public:
    /// One decoded image and its timestamp.
    struct Frame {
        std::int64_t stamp; ///< The presentation timestamp, in the stream's time base.
        bool isDamaged;
        Image picture{};
    };

    /// How to decode one video.
    struct Options {
        std::string repairs{};  ///< Filters to apply first, each followed by a comma.
        int largestSide = 0;    ///< Larger frames are downscaled to this, unless it is 0.
        bool hasFpsMode = true; ///< ffmpeg 5.1 renamed `-vsync` to `-fps_mode`.
        std::optional<VideoColorConverter> converter{};
    };

    /// `input` holds the arguments that open the file at or before the timestamp `firstPts`.
    /// `options` must outlive the decoder.
    FrameStream(const std::vector<std::string>& input, const Options& options, std::int64_t first);
    ~FrameStream();
    FrameStream(const FrameStream&) = delete;
    FrameStream& operator=(const FrameStream&) = delete;

    /// Returns nothing at the end of the video, or if `ffmpeg` has failed or timed out.
    std::optional<Frame> next();

    /// The errors that `ffmpeg` has reported so far, one per line.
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
