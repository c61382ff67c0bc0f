#pragma once

#include "ui/audio/sound_stream.h"
#include "ui/session/playback.h"

class QAudioSink;

namespace ember {

/// Plays the scene's sound while the scene plays. The sound card then serves as the playback's
/// clock, so picture and sound cannot drift apart.
class AudioPlayer : public QObject {
public:
    AudioPlayer(Session& session, Playback& playback);
    ~AudioPlayer() override;

private:
    void stop();
    void start();
    std::optional<Ticks> heard() const;

    Session& session_;
    Playback& playback_;
    Soundtrack soundtrack_;
    QTimer startTimer_;
    std::unique_ptr<SoundStream> stream_;
    std::unique_ptr<QAudioSink> sink_;
    bool saidNoDevice_ = false;
};

} // namespace ember
