#include "ui/audio/audio_player.h"

#include <QAudioSink>
#include <QMediaDevices>

namespace ember::ui {
namespace {

constexpr int outputSamplesPerSecond = 48'000;

/// Long enough to ride out a slow repaint, since the sink is fed from the UI thread.
constexpr qint64 audioBufferMicroseconds = 400'000;

/// Scrubbing during playback restarts it repeatedly, so audio waits this long before it starts.
constexpr int audioStartDelayMilliseconds = 40;

} // namespace

AudioPlayer::AudioPlayer(Session& session, Playback& playback)
    : session_(session), playback_(playback) {
    startTimer_.setSingleShot(true);
    startTimer_.setInterval(audioStartDelayMilliseconds);
    connect(&startTimer_, &QTimer::timeout, this, &AudioPlayer::start);
    connect(&playback, &Playback::restarted, this, [this] {
        stop();
        if (playback_.isPlaying() && playback_.speed() == 1 && soundtrack_.sound)
            startTimer_.start();
    });
    connect(&session, &Session::changed, this, [this] {
        const Soundtrack now = Soundtrack::fromDocument(session_.document());
        if (std::exchange(soundtrack_, now) != now)
            playback_.restart();
    });
    playback.setExternalClock([this] { return playedTime(); });
}

AudioPlayer::~AudioPlayer() {
    playback_.setExternalClock({});
    stop();
}

void AudioPlayer::stop() {
    startTimer_.stop();
    if (sink_)
        sink_->reset();
    sink_.reset();
    stream_.reset();
}

void AudioPlayer::start() {
    const QAudioDevice device = QMediaDevices::defaultAudioOutput();
    if (device.isNull()) {
        if (!std::exchange(reportedNoDevice_, true))
            Q_EMIT session_.statusMessage(
                tr("There is no sound device, so the scene plays silently."));
        return;
    }

    QAudioFormat format;
    format.setSampleRate(outputSamplesPerSecond);
    format.setChannelConfig(QAudioFormat::ChannelConfigStereo);
    format.setSampleFormat(QAudioFormat::Int16);
    stream_ = std::make_unique<SoundStream>(soundtrack_, playback_.startTime(),
                                            playback_.loopRange(), outputSamplesPerSecond);
    sink_ = std::make_unique<QAudioSink>(device, format);
    sink_->setBufferSize(format.bytesForDuration(audioBufferMicroseconds));
    playedTime_ = 0;
    sinceStart_.start();
    sink_->start(stream_.get());
}

std::optional<Ticks> AudioPlayer::playedTime() {
    if (startTimer_.isActive())
        return 0;
    if (!sink_ || sink_->state() == QAudio::StoppedState)
        return std::nullopt;
    const auto ticksOf = [](qint64 microseconds) {
        return toTicks(static_cast<double>(microseconds) * 1e-6);
    };
    const auto bufferedBytes = static_cast<qint32>(sink_->bufferSize() - sink_->bytesFree());
    const AudioDeviceProgress progress{
        ticksOf(sink_->processedUSecs()), stream_->consumedTime(),
        ticksOf(sink_->format().durationForBytes(std::max(bufferedBytes, 0))),
        ticksOf(sinceStart_.nsecsElapsed() / 1000)};
    playedTime_ = std::max(playedTime_, progress.playedTime());
    return playedTime_;
}

} // namespace ember::ui
