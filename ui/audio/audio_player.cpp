#include "ui/audio/audio_player.h"

#include <QAudioSink>
#include <QMediaDevices>

namespace ember::ui {
namespace {

constexpr int outputSamplesPerSecond = 48'000;

/// Longer than a slow repaint, since the sink is fed from the UI thread.
constexpr qint64 audioBufferMicroseconds = 400'000;

/// Scrubbing during playback restarts it repeatedly, so audio waits this long before it starts.
constexpr int audioStartDelayMilliseconds = 40;

/// Short, so that the sound keeps up with the mouse.
constexpr qint64 scrubBufferMicroseconds = 60'000;
constexpr int scrubIdleMilliseconds = 2000;

} // namespace

AudioPlayer::AudioPlayer(Session& session, Playback& playback)
    : session_(session), playback_(playback) {
    startTimer_.setSingleShot(true);
    startTimer_.setInterval(audioStartDelayMilliseconds);
    connect(&startTimer_, &QTimer::timeout, this, &AudioPlayer::start);
    connect(&playback, &Playback::restarted, this, [this] {
        // Each scrub restarts the playback, and must not close the device.
        if (playback_.isPlaying() || !scrubStream_)
            stop();
        if (playback_.isPlaying() && playback_.speed() == 1 && soundtrack_.sound)
            startTimer_.start();
    });
    connect(&session, &Session::changed, this, [this](Session::Changes changes) {
        const Soundtrack now = Soundtrack::fromDocument(session_.document());
        if (std::exchange(soundtrack_, now) != now) {
            stop();
            playback_.restart();
        } else if (changes & Session::TimeChanged && scrubs_ && soundtrack_.sound &&
                   !playback_.isPlaying()) {
            scrub();
        }
    });
    scrubIdleTimer_.setSingleShot(true);
    scrubIdleTimer_.setInterval(scrubIdleMilliseconds);
    connect(&scrubIdleTimer_, &QTimer::timeout, this, &AudioPlayer::stop);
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
    scrubStream_.reset();
    scrubIdleTimer_.stop();
}

void AudioPlayer::start() {
    stream_ = std::make_unique<SoundStream>(soundtrack_, playback_.startTime(),
                                            playback_.loopRange(), outputSamplesPerSecond);
    playedTime_ = 0;
    openSink(*stream_, audioBufferMicroseconds);
}

void AudioPlayer::scrub() {
    const bool isNew = !scrubStream_;
    if (isNew)
        scrubStream_ = std::make_unique<ScrubStream>(soundtrack_, outputSamplesPerSecond);
    scrubStream_->scrubTo(session_.time());
    if (isNew)
        openSink(*scrubStream_, scrubBufferMicroseconds);
    scrubIdleTimer_.start();
}

void AudioPlayer::openSink(QIODevice& stream, qint64 bufferMicroseconds) {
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
    sink_ = std::make_unique<QAudioSink>(device, format);
    sink_->setBufferSize(format.bytesForDuration(bufferMicroseconds));
    sinceStart_.start();
    sink_->start(&stream);
}

std::optional<Ticks> AudioPlayer::playedTime() {
    if (startTimer_.isActive())
        return 0;
    if (!sink_ || !stream_ || sink_->state() == QAudio::StoppedState)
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
