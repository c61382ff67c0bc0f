#include "ui/audio/sound_stream.h"

#include <cstring>

namespace ember::ui {
namespace {

constexpr qint64 sampleBytes = sizeof(audio::Sound::StereoSample);
constexpr double scrubFadeSeconds = 0.005;

} // namespace

Soundtrack Soundtrack::fromDocument(const model::Document& document) {
    const model::SceneSettings& settings = document.settings();
    const auto asset = document.assets().find({model::MediaType::Sound, settings.audio});
    return {asset == document.assets().end() ? nullptr : asset->second.sound,
            toTicks(settings.audioStart), settings.audioVolume};
}

void Soundtrack::writeSample(Ticks time, double gain, char* data) const {
    const std::array<float, 2> levels = sound->sampleAt(time - start);
    audio::Sound::StereoSample sample{};
    for (std::size_t channel = 0; channel < sample.size(); ++channel)
        sample[channel] = audio::toPcm16(levels[channel] * static_cast<float>(volume * gain));
    std::memcpy(data, sample.data(), sampleBytes);
}

SoundStream::SoundStream(Soundtrack soundtrack, Ticks from, std::optional<Interval> loop,
                         int samplesPerSecond)
    : soundtrack_(std::move(soundtrack)), from_(from), loop_(loop), rate_(samplesPerSecond) {
    QIODevice::open(ReadOnly | Unbuffered);
}

qint64 SoundStream::readData(char* data, qint64 maxBytes) {

    qint64 written = 0;
    for (; written + sampleBytes <= maxBytes; written += sampleBytes) {
        Ticks time = from_ + rate_.timeOf(samplesRead_++);
        if (loop_ && time >= loop_->end)
            time = loop_->begin + (time - loop_->begin) % loop_->length();

        soundtrack_.writeSample(time, 1, data + written);
    }
    return written;
}

ScrubStream::ScrubStream(Soundtrack soundtrack, int samplesPerSecond)
    : soundtrack_(std::move(soundtrack)), rate_(samplesPerSecond) {
    QIODevice::open(ReadOnly | Unbuffered);
}

qint64 ScrubStream::readData(char* data, qint64 maxBytes) {
    const double fadeStep = 1 / (scrubFadeSeconds * rate_.perSecond());
    qint64 written = 0;
    for (; written + sampleBytes <= maxBytes; written += sampleBytes) {
        if (next_ && gain_ == 0) {
            time_ = *next_;
            end_ = time_ + toTicks(pieceSeconds);
            next_.reset();
        }
        gain_ = std::clamp(gain_ + (next_ || time_ >= end_ ? -fadeStep : fadeStep), 0.0, 1.0);
        soundtrack_.writeSample(time_, gain_, data + written);
        time_ += rate_.timeOf(1);
    }
    return written;
}

} // namespace ember::ui
