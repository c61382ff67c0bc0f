#pragma once

#include "algo/audio/sound.h"
#include "io/files/staging.h"
#include "model/export_settings.h"

#include <QProcess>

namespace ember {

/// Players slow a GIF down if its frames are shorter than 2/100 s, so a faster one is resampled.
constexpr int fastestGifRate = 50;

/// Whether a video has this fingerprint and so many frames, the last of which can be decoded. A GIF
/// has no place for a fingerprint.
bool isWholeVideo(const std::string& path, const std::string& fingerprint, std::size_t frames);

/// A sound as a video is to carry it.
struct VideoSound {
    SoundPtr sound{};
    Interval part{}; ///< In the sound's own time. Beyond its ends there is silence.
    double volume = 1;
};

/// Streams frames to `ffmpeg`. Destroying it before `finish` stops that and leaves no file.
class VideoWriter {
public:
    /// Waiting for `ffmpeg` ends early, with an error, once `cancelled`.
    VideoWriter(std::string path, std::string fingerprint, std::function<bool()> cancelled)
        : path_(std::move(path)), fingerprint_(std::move(fingerprint)),
          cancelled_(std::move(cancelled)) {}
    ~VideoWriter();
    VideoWriter(const VideoWriter&) = delete;
    VideoWriter& operator=(const VideoWriter&) = delete;

    /// The file gets its name when `staging` is committed.
    Result<> start(const ExportSettings& settings, const Rate& rate, const VideoSound& soundtrack,
                   Staging& staging);

    /// Of the settings' size and encoding.
    Result<> add(const Raster& frame);
    Result<> finish();

private:
    Error failure();

    std::string path_;
    std::string fingerprint_;
    std::function<bool()> cancelled_;
    Staging scratch_; ///< Holds the sound, and is never committed.
    QProcess ffmpeg_;
};

} // namespace ember
