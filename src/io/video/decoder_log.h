#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace ember::io {

/// Reads the log of an `ffmpeg` that decodes through its `showinfo` filter.
class DecoderLog {
public:
    struct Frame {
        std::int64_t pts; ///< The presentation timestamp, in the stream's time base.
        bool isCorrupt;
    };

    /// The frames before the timestamp `firstPts` are skipped.
    explicit DecoderLog(std::int64_t firstPts) : firstPts_(firstPts) {}

    /// `text` can end anywhere in a line.
    void append(std::string_view text);

    /// Adds a line to `errors`, unless there are many already.
    void addError(const std::string& text);

    /// Removes the oldest frame that has been logged.
    std::optional<Frame> takeFrame();

    /// One per line.
    const std::string& errors() const { return errors_; }

private:
    void parseLine(const std::string& text);

    std::int64_t firstPts_;
    std::string line_;
    std::string errors_;
    bool nextFrameIsCorrupt_ = false;
    std::deque<Frame> frames_;
};

} // namespace ember::io
