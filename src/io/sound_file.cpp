#include "io/sound_file.h"

#include <QBuffer>
#include <fmt/format.h>
#include <sndfile.h>

#include <algorithm>
#include <cmath>

namespace ember {
namespace {

/// Half an hour at 48 kHz.
constexpr sf_count_t mostSamples = 86'400'000;
constexpr int fastestSampleRate = 768'000;

QBuffer& bufferIn(void* user) {
    return *static_cast<QBuffer*>(user);
}

SF_VIRTUAL_IO readingFromBuffer() {
    SF_VIRTUAL_IO io{};
    io.get_filelen = [](void* user) -> sf_count_t { return bufferIn(user).size(); };
    io.tell = [](void* user) -> sf_count_t { return bufferIn(user).pos(); };
    io.read = [](void* into, sf_count_t count, void* user) -> sf_count_t {
        return bufferIn(user).read(static_cast<char*>(into), count);
    };
    io.seek = [](sf_count_t offset, int whence, void* user) -> sf_count_t {
        QBuffer& buffer = bufferIn(user);
        if (whence != SEEK_SET)
            offset += whence == SEEK_END ? buffer.size() : buffer.pos();
        buffer.seek(std::clamp<qint64>(offset, 0, buffer.size()));
        return buffer.pos();
    };
    return io;
}

} // namespace

Result<Sound> decodeSound(const std::string& bytes) {
    QByteArray data = QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
    QBuffer buffer(&data);
    buffer.open(QIODevice::ReadOnly);
    SF_VIRTUAL_IO io = readingFromBuffer();
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(
        sf_open_virtual(&io, SFM_READ, &info, &buffer), sf_close);
    if (!file || info.samplerate > fastestSampleRate)
        return Error{{}, {}, "is not a readable sound (use WAV, AIFF, FLAC, Ogg or MP3)"};
    if (info.frames > mostSamples)
        return Error{{},
                     {},
                     fmt::format("is longer than the limit of {} minutes at its sample rate",
                                 mostSamples / info.samplerate / 60)};

    constexpr sf_count_t samplesPerRead = 4096;
    std::vector<float> block(samplesPerRead * info.channels);
    std::vector<Sound::Sample> samples;
    for (sf_count_t count = 0;
         (count = sf_readf_float(file.get(), block.data(), samplesPerRead)) > 0;) {
        for (sf_count_t i = 0; i < count; ++i) {
            const float* levels = &block[i * info.channels];
            samples.push_back(
                {toSixteenBits(levels[0]), toSixteenBits(levels[info.channels > 1 ? 1 : 0])});
        }
    }
    return Sound(info.samplerate, std::move(samples));
}

} // namespace ember
