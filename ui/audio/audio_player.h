#pragma once

#include "ui/audio/sound_stream.h"
#include "ui/session/playback.h"

class QAudioSink;

namespace ember {

/// What is known of a sound device's progress since it was started.
struct SinkProgress {
    Ticks
        processed; ///< By Qt: sound played for PulseAudio, but sound written for ALSA and Windows.
    Ticks written;
    Ticks buffered;
    Ticks elapsed;

    /// Each of the three is an upper bound, and on every system one of them is tight.
    Ticks heard() const {
        return std::max<Ticks>(0, std::min({processed, written - buffered, elapsed}));
    }
};

/// Plays the scene's sound while the scene plays. The sound card then serves as the playback's
/// clock, so picture and sound cannot drift apart.
class AudioPlayer : public QObject {
public:
    AudioPlayer(Session& session, Playback& playback);
    ~AudioPlayer() override;

private:
    void stop();
    void start();
    std::optional<Ticks> heard();

    Session& session_;
    Playback& playback_;
    Soundtrack soundtrack_;
    QTimer startTimer_;
    QElapsedTimer sinceStart_;
    Ticks heard_ = 0;
    std::unique_ptr<SoundStream> stream_;
    std::unique_ptr<QAudioSink> sink_;
    bool saidNoDevice_ = false;
};

} // namespace ember
