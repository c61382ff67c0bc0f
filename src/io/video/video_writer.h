#pragma once

#include "algo/audio/sound.h"
#include "io/files/staged_files.h"
#include "model/export_settings.h"

#include <QProcess>

namespace ember::io {

/// Players slow a GIF down if its frames are shorter than 2/100 s, so a faster one is resampled.
constexpr int maxGifFrameRate = 50;

/// Whether a video has this fingerprint and frame count, and its last frame can be decoded. A GIF
/// cannot store a fingerprint.
bool isCompleteVideo(const std::string& path, const std::string& fingerprint, std::size_t frames);

/// The part of a sound to mux into a video, and its volume.
struct VideoSoundtrack {
    audio::SoundPtr sound{};
    Interval interval{}; ///< In the sound's own time. Beyond its ends there is silence.
    double volume = 1;
};

/// Streams frames to `ffmpeg`. Destroying the writer before `finish` kills the process and leaves
/// no file.
class VideoWriter {
public:
    /// Any wait for `ffmpeg` ends early, with an error, once `cancelled` returns true.
    VideoWriter(std::string path, std::string fingerprint, std::function<bool()> cancelled)
        : path_(std::move(path)), fingerprint_(std::move(fingerprint)),
          cancelled_(std::move(cancelled)) {}
    ~VideoWriter();
    VideoWriter(const VideoWriter&) = delete;
    VideoWriter& operator=(const VideoWriter&) = delete;

    /// The file gets its name when `staging` is committed.
    Result<> start(const model::ExportSettings& settings, const Rate& rate,
                   const VideoSoundtrack& soundtrack, StagedFiles& staging);

    /// `frame` must have the size and encoding of the export settings.
    Result<> addFrame(const image::Raster& frame);
    Result<> finish();

private:
    Error failure();

    std::string path_;
    std::string fingerprint_;
    std::function<bool()> cancelled_;
    StagedFiles scratch_; ///< Holds the sound, and is never committed.
    QProcess ffmpeg_;
};

} // namespace ember::io
