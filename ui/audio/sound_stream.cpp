#include "ui/audio/sound_stream.h"

#include <cstring>

namespace ember::ui {

Soundtrack Soundtrack::fromDocument(const model::Document& document) {
    const model::SceneSettings& settings = document.settings();
    const auto asset = document.assets().find({model::MediaType::Sound, settings.audio});
    return {asset == document.assets().end() ? nullptr : asset->second.sound,
            toTicks(settings.audioStart), settings.audioVolume};
}

SoundStream::SoundStream(Soundtrack soundtrack, Ticks from, std::optional<Interval> loop,
                         int samplesPerSecond)
    : soundtrack_(std::move(soundtrack)), from_(from), loop_(loop), rate_(samplesPerSecond) {
    QIODevice::open(ReadOnly | Unbuffered);
}

qint64 SoundStream::readData(char* data, qint64 maxBytes) {
    constexpr qint64 sampleBytes = sizeof(audio::Sound::StereoSample);
    qint64 written = 0;
    for (; written + sampleBytes <= maxBytes; written += sampleBytes) {
        Ticks time = from_ + rate_.timeOf(samplesRead_++);
        if (loop_ && time >= loop_->end)
            time = loop_->begin + (time - loop_->begin) % loop_->length();

        const std::array<float, 2> levels = soundtrack_.sound->sampleAt(time - soundtrack_.start);
        audio::Sound::StereoSample sample{};
        for (std::size_t channel = 0; channel < sample.size(); ++channel)
            sample[channel] =
                audio::toPcm16(levels[channel] * static_cast<float>(soundtrack_.volume));
        std::memcpy(data + written, sample.data(), sampleBytes);
    }
    return written;
}

} // namespace ember::ui
