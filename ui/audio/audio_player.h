#pragma once

#include "ui/audio/sound_stream.h"
#include "ui/session/playback.h"

class QAudioSink;

namespace ember::ui {

/// Measures of an audio device's progress since it was started.
struct AudioDeviceProgress {
    Ticks
        processed; ///< From Qt: audio played on PulseAudio, but audio written on ALSA and Windows.
    Ticks written;
    Ticks buffered;
    Ticks elapsed;

    /// The duration played so far. Each term is an upper bound, and on every system one is tight.
    Ticks playedTime() const {
        return std::max<Ticks>(0, std::min({processed, written - buffered, elapsed}));
    }
};

/// Plays the scene's sound during playback. The audio device then serves as the playback clock, so
/// the image and the sound cannot drift apart.
class AudioPlayer : public QObject {
public:
    AudioPlayer(Session& session, Playback& playback);
    ~AudioPlayer() override;

    /// Whether moving the playhead plays the sound there.
    bool scrubs() const { return scrubs_; }
    void setScrubs(bool scrubs) { scrubs_ = scrubs; }

private:
    void stop();
    void start();
    void scrub();

    /// Plays `stream` on the default device, if there is one.
    void openSink(QIODevice& stream, qint64 bufferMicroseconds);
    std::optional<Ticks> playedTime();

    Session& session_;
    Playback& playback_;
    Soundtrack soundtrack_;
    QTimer startTimer_;
    QElapsedTimer sinceStart_;
    Ticks playedTime_ = 0;
    std::unique_ptr<SoundStream> stream_;
    std::unique_ptr<ScrubStream> scrubStream_; ///< The sink plays one stream or the other.
    QTimer scrubIdleTimer_;
    bool scrubs_ = true;
    std::unique_ptr<QAudioSink> sink_;
    bool reportedNoDevice_ = false;
};

} // namespace ember::ui
