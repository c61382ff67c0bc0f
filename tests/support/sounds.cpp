#include "tests/support/sounds.h"

#include "core/hash.h"

#include <QDataStream>
#include <QIODevice>

#include <cmath>
#include <numbers>

namespace ember::test {

audio::Sound synthesizeSound(double seconds, const std::function<double(double)>& levelAt) {
    std::vector<audio::Sound::StereoSample> samples(std::llround(seconds * testSampleRate));
    for (std::size_t i = 0; i < samples.size(); ++i)
        samples[i].fill(
            audio::toPcm16(static_cast<float>(levelAt(static_cast<double>(i) / testSampleRate))));
    return {testSampleRate, std::move(samples)};
}

audio::Sound clickTrack(double seconds, const std::vector<double>& times) {
    return synthesizeSound(seconds, [&, draws = std::uint64_t{0}](double time) mutable {
        constexpr double turn = 2 * std::numbers::pi;
        double level = 0.004 * (hashToUnitInterval(mixBits(++draws)) - 0.5) +
                       0.02 * std::min(time, 1.0) * std::sin(turn * 110 * time);
        for (std::size_t i = 0; i < times.size(); ++i) {
            // Loud high clicks alternate with quieter low thumps.
            if (const double age = time - times[i]; age >= 0 && age < 0.2)
                level += i % 2 == 0 ? 0.8 * std::exp(-age / 0.004) * std::sin(turn * 2000 * age)
                                    : 0.5 * std::exp(-age / 0.03) * std::sin(turn * 70 * age);
        }
        return level;
    });
}

std::string wavBytesOf(const audio::Sound& sound) {
    const auto size = static_cast<quint32>(4 * sound.samples().size());
    QByteArray bytes;
    QDataStream out(&bytes, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("RIFF", 4);
    out << size + 36;
    out.writeRawData("WAVEfmt ", 8);
    out << quint32{16} << quint16{1} << quint16{2} << quint32{testSampleRate}
        << quint32{4 * testSampleRate} << quint16{4} << quint16{16};
    out.writeRawData("data", 4);
    out << size;
    for (const audio::Sound::StereoSample& sample : sound.samples())
        out << sample[0] << sample[1];
    return bytes.toStdString();
}

} // namespace ember::test
