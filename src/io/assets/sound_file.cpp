#include "io/assets/sound_file.h"

#include "core/text.h"

#include <QBuffer>
#include <fmt/format.h>
#include <glm/glm.hpp>
#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace ember::io {
namespace {

/// Half an hour at 48 kHz.
constexpr sf_count_t maxSoundSamples = 86'400'000;
constexpr int maxSampleRate = 768'000;

QBuffer& asQBuffer(void* user) {
    return *static_cast<QBuffer*>(user);
}

SF_VIRTUAL_IO makeBufferIo() {
    SF_VIRTUAL_IO io{};
    io.get_filelen = [](void* user) -> sf_count_t { return asQBuffer(user).size(); };
    io.tell = [](void* user) -> sf_count_t { return asQBuffer(user).pos(); };
    io.read = [](void* into, sf_count_t count, void* user) -> sf_count_t {
        return asQBuffer(user).read(static_cast<char*>(into), count);
    };
    io.seek = [](sf_count_t offset, int whence, void* user) -> sf_count_t {
        QBuffer& buffer = asQBuffer(user);
        if (whence != SEEK_SET)
            offset += whence == SEEK_END ? buffer.size() : buffer.pos();
        buffer.seek(std::clamp<qint64>(offset, 0, buffer.size()));
        return buffer.pos();
    };
    return io;
}

/// The file's channel map, or else the default channel order for its format.
std::vector<int> channelMapOf(SNDFILE* file, const SF_INFO& info) {
    std::vector<int> map(info.channels, SF_CHANNEL_MAP_CENTER);
    if (sf_command(file, SFC_GET_CHANNEL_MAP_INFO, map.data(),
                   static_cast<int>(map.size() * sizeof(int))))
        return map;

    // By the number of channels from 3 up: L and R are front, l and r surround, and C is centred.
    constexpr std::array<std::string_view, 6> wave{"LRC",    "LRlr",    "LRClr",
                                                   "LRCClr", "LRCCClr", "LRCClrlr"};
    constexpr std::array<std::string_view, 6> vorbis{"LCR",    "LRlr",    "LCRlr",
                                                     "LCRlrC", "LCRlrCC", "LCRlrlrC"};
    const bool isOgg = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG;
    const std::string_view order = (isOgg ? vorbis : wave).at(std::min(info.channels, 8) - 3);
    constexpr std::array speakers{SF_CHANNEL_MAP_LEFT, SF_CHANNEL_MAP_RIGHT,
                                  SF_CHANNEL_MAP_REAR_LEFT, SF_CHANNEL_MAP_REAR_RIGHT,
                                  SF_CHANNEL_MAP_CENTER};
    for (std::size_t i = 0; i < order.size(); ++i)
        map[i] = speakers.at(std::string_view("LRlrC").find(order[i]));
    return map;
}

/// A channel's left and right gains, following ITU-R BS.775. The low-frequency channel is centred,
/// so that nothing is lost.
glm::vec2 downmixGainsOf(int channel) {
    constexpr float halfPower = std::numbers::sqrt2_v<float> / 2;
    switch (channel) {
    case SF_CHANNEL_MAP_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT:
    case SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER:
        return {1, 0};
    case SF_CHANNEL_MAP_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER:
        return {0, 1};
    case SF_CHANNEL_MAP_REAR_LEFT:
    case SF_CHANNEL_MAP_SIDE_LEFT:
    case SF_CHANNEL_MAP_TOP_FRONT_LEFT:
    case SF_CHANNEL_MAP_TOP_REAR_LEFT:
        return {halfPower, 0};
    case SF_CHANNEL_MAP_REAR_RIGHT:
    case SF_CHANNEL_MAP_SIDE_RIGHT:
    case SF_CHANNEL_MAP_TOP_FRONT_RIGHT:
    case SF_CHANNEL_MAP_TOP_REAR_RIGHT:
        return {0, halfPower};
    default:
        return glm::vec2(halfPower);
    }
}

std::vector<glm::vec2> stereoGainsOf(SNDFILE* file, const SF_INFO& info) {
    if (info.channels == 1)
        return {{1, 1}};
    if (info.channels == 2)
        return {{1, 0}, {0, 1}};
    std::vector<glm::vec2> gains;
    std::ranges::transform(channelMapOf(file, info), std::back_inserter(gains), downmixGainsOf);
    return gains;
}

/// Calls `visit` with each stereo sample from the file's current position to its end.
template <class Visitor>
void forEachStereoSample(SNDFILE* file, const std::vector<glm::vec2>& gains, Visitor visit) {
    constexpr sf_count_t samplesPerRead = 4096;
    std::vector<float> block(samplesPerRead * gains.size());
    for (sf_count_t count = 0; (count = sf_readf_float(file, block.data(), samplesPerRead)) > 0;) {
        for (sf_count_t i = 0; i < count; ++i) {
            glm::vec2 mixed(0);
            for (std::size_t channel = 0; channel < gains.size(); ++channel)
                mixed += gains[channel] * block[i * gains.size() + channel];
            visit(mixed);
        }
    }
}

} // namespace

Result<audio::Sound> decodeSound(const std::string& bytes) {
    QByteArray data = QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size()));
    QBuffer buffer(&data);
    buffer.open(QIODevice::ReadOnly);
    SF_VIRTUAL_IO io = makeBufferIo();
    SF_INFO info{};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(
        sf_open_virtual(&io, SFM_READ, &info, &buffer), sf_close);
    if (!file || info.samplerate > maxSampleRate)
        return Error{{},
                     {},
                     fmt::format("is not a readable sound (use WAV, AIFF, FLAC, Ogg or MP3): {}",
                                 file ? "its sample rate is too high"
                                      : split(sf_strerror(nullptr), '.').front())};
    if (info.frames > maxSoundSamples)
        return Error{{},
                     {},
                     fmt::format("is longer than the limit of {} minutes at its sample rate",
                                 maxSoundSamples / info.samplerate / 60)};

    // A downmix that would clip is attenuated uniformly.
    const std::vector<glm::vec2> gains = stereoGainsOf(file.get(), info);
    float peak = 1;
    if (info.channels > 2) {
        forEachStereoSample(file.get(), gains, [&](const glm::vec2& mixed) {
            peak = std::max({peak, std::abs(mixed.x), std::abs(mixed.y)});
        });
        sf_seek(file.get(), 0, SEEK_SET);
    }

    std::vector<audio::Sound::StereoSample> samples;
    forEachStereoSample(file.get(), gains, [&](const glm::vec2& mixed) {
        samples.push_back({audio::toPcm16(mixed.x / peak), audio::toPcm16(mixed.y / peak)});
    });
    return audio::Sound(info.samplerate, std::move(samples));
}

} // namespace ember::io
