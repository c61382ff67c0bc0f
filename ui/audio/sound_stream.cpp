#include "ui/audio/sound_stream.h"

#include <cstring>

namespace ember {

Soundtrack Soundtrack::of(const Document& document) {
    const SceneSettings& settings = document.settings();
    const auto asset = document.assets().find({Media::Sound, settings.audio});
    return {asset == document.assets().end() ? nullptr : asset->second.sound,
            toTicks(settings.audioStart), settings.audioVolume};
}

SoundStream::SoundStream(Soundtrack soundtrack, Ticks from, std::optional<Interval> loop,
                         int samplesPerSecond)
    : soundtrack_(std::move(soundtrack)), from_(from), loop_(loop), rate_(samplesPerSecond) {
    QIODevice::open(ReadOnly | Unbuffered);
}

qint64 SoundStream::readData(char* data, qint64 mostBytes) {
    constexpr qint64 sampleBytes = sizeof(Sound::Sample);
    qint64 written = 0;
    for (; written + sampleBytes <= mostBytes; written += sampleBytes) {
        Ticks time = from_ + rate_.timeOf(samplesRead_++);
        if (loop_ && time >= loop_->end)
            time = loop_->begin + (time - loop_->begin) % loop_->length();

        const std::array<float, 2> levels = soundtrack_.sound->at(time - soundtrack_.start);
        Sound::Sample sample{};
        for (std::size_t side = 0; side < sample.size(); ++side)
            sample[side] = toSixteenBits(levels[side] * static_cast<float>(soundtrack_.volume));
        std::memcpy(data + written, sample.data(), sampleBytes);
    }
    return written;
}

} // namespace ember
