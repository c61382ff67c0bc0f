#pragma once

#include "algo/image/image.h"
#include "core/os/child_process.h"
#include "core/result.h"
#include "io/video/decoder_log.h"
#include "io/video/video_color.h"

#include <optional>

namespace ember::io {

/// An `ffmpeg` process that decodes a video from a given frame onwards, blocking until each frame
/// is read. Any thread can read the next frame.
class VideoDecoder {
public:
    /// One decoded image and its timestamp.
    struct DecodedFrame {
        std::int64_t pts; ///< The presentation timestamp, in the stream's time base.
        bool isCorrupt;
        image::Image image{};
    };

    /// How to decode one video.
    struct Options {
        std::string inputFilters{}; ///< Filters to apply first, each followed by a comma.
        int maxSide = 0;            ///< Larger frames are downscaled to this, unless it is 0.
        bool hasFpsMode = true;     ///< ffmpeg 5.1 renamed `-vsync` to `-fps_mode`.
        std::optional<VideoColorConverter> converter{};
    };

    /// `input` holds the arguments that open the file at or before the timestamp `firstPts`.
    /// `options` must outlive the decoder.
    VideoDecoder(const std::vector<std::string>& input, const Options& options,
                 std::int64_t firstPts);

    /// Returns nothing at the end of the video, or if `ffmpeg` has failed or timed out.
    std::optional<DecodedFrame> next();

    /// The errors so far, one per line.
    const std::string& errors() const { return log_.errors(); }

private:
    bool read(void* into, std::size_t bytes);
    std::optional<image::Image> readImage(glm::ivec2 size);

    const Options& options_;

    ChildProcess ffmpeg_;
    DecoderLog log_;
};

} // namespace ember::io
